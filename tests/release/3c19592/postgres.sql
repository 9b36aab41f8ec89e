SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.keep_history() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'history is final'; END $$;
CREATE FUNCTION public.move_chips() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN 
    UPDATE accounts SET balance = balance - NEW.amount
        WHERE group_id = NEW.group_id AND code = NEW.source;
    UPDATE accounts SET balance = balance + NEW.amount
        WHERE group_id = NEW.group_id AND code = NEW.target;
 RETURN NULL; END $$;
CREATE TABLE public.accounts (
    group_id bigint NOT NULL,
    code text NOT NULL,
    player bigint,
    name text,
    balance bigint NOT NULL,
    CONSTRAINT no_overdraft CHECK (((balance >= 0) OR (code = 'mint'::text)))
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.groups (
    id bigint NOT NULL,
    chat_id bigint,
    former_chat_id bigint,
    title text NOT NULL,
    greeted boolean NOT NULL,
    tables_opened integer NOT NULL,
    house_rules text,
    live text,
    outbox text,
    deadline double precision,
    think_at double precision,
    write_at double precision,
    leased_until double precision NOT NULL,
    CONSTRAINT a_live_table_has_a_deadline CHECK (((live IS NULL) = (deadline IS NULL)))
);
CREATE SEQUENCE public.groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.groups_id_seq OWNED BY public.groups.id;
CREATE TABLE public.outcomes (
    group_id bigint NOT NULL,
    player bigint NOT NULL,
    number integer NOT NULL,
    won boolean NOT NULL,
    stake bigint NOT NULL,
    payout bigint NOT NULL
);
CREATE TABLE public.past_tables (
    group_id bigint NOT NULL,
    number integer NOT NULL,
    played boolean NOT NULL,
    document text NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.seen_updates (
    id bigint NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.transfers (
    id bigint NOT NULL,
    group_id bigint NOT NULL,
    source text NOT NULL,
    target text NOT NULL,
    amount bigint NOT NULL,
    reason text NOT NULL,
    key text NOT NULL,
    game integer,
    at double precision NOT NULL,
    CONSTRAINT two_accounts CHECK ((source <> target)),
    CONSTRAINT whole_chips CHECK (((amount > 0) AND (amount = amount)))
);
CREATE SEQUENCE public.transfers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.transfers_id_seq OWNED BY public.transfers.id;
ALTER TABLE ONLY public.groups ALTER COLUMN id SET DEFAULT nextval('public.groups_id_seq'::regclass);
ALTER TABLE ONLY public.transfers ALTER COLUMN id SET DEFAULT nextval('public.transfers_id_seq'::regclass);
INSERT INTO public.accounts VALUES (2, 'mint', NULL, NULL, -3000);
INSERT INTO public.accounts VALUES (3, 'mint', NULL, NULL, -3000);
INSERT INTO public.accounts VALUES (3, 'wallet:1028', 1028, 'Тарас', 1000);
INSERT INTO public.accounts VALUES (4, 'mint', NULL, NULL, -3000);
INSERT INTO public.accounts VALUES (1, 'pot:1', NULL, NULL, 0);
INSERT INTO public.accounts VALUES (1, 'mint', NULL, NULL, -3200);
INSERT INTO public.accounts VALUES (1, 'pot:2', NULL, NULL, 0);
INSERT INTO public.accounts VALUES (2, 'wallet:1014', 1014, 'Оля', 900);
INSERT INTO public.accounts VALUES (2, 'wallet:1015', 1015, 'Іван', 900);
INSERT INTO public.accounts VALUES (2, 'wallet:1016', 1016, 'Тарас', 900);
INSERT INTO public.accounts VALUES (2, 'pot:1', NULL, NULL, 300);
INSERT INTO public.accounts VALUES (4, 'wallet:1039', 1039, 'Іван', 970);
INSERT INTO public.accounts VALUES (4, 'pot:1', NULL, NULL, 0);
INSERT INTO public.accounts VALUES (3, 'wallet:1026', 1026, 'Оля', 930);
INSERT INTO public.accounts VALUES (3, 'wallet:1027', 1027, 'Іван', 930);
INSERT INTO public.accounts VALUES (3, 'pot:1', NULL, NULL, 140);
INSERT INTO public.accounts VALUES (1, 'wallet:1002', 1002, 'Оля', 1550);
INSERT INTO public.accounts VALUES (1, 'wallet:1003', 1003, 'Іван', 100);
INSERT INTO public.accounts VALUES (1, 'wallet:1004', 1004, 'Тарас', 950);
INSERT INTO public.accounts VALUES (1, 'pot:3', NULL, NULL, 600);
INSERT INTO public.accounts VALUES (4, 'wallet:1040', 1040, 'Тарас', 1007);
INSERT INTO public.accounts VALUES (4, 'pot:2', NULL, NULL, 0);
INSERT INTO public.accounts VALUES (4, 'wallet:1038', 1038, 'Оля', 1023);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.groups VALUES (3, -1002000001025, NULL, 'Лобі', false, 1, NULL, '{"format":1,"data":{"table":{"number":1,"terms":{"stake":70,"mode":"blind","ace":1},"key":"3129903ac1d45597a242fdf11f8f2b1a39f3c3e693114351dcbed407e3e6b605","seats":[{"player":{"id":1026,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":{"id":1027,"name":"Іван"},"entry":2,"word":"","missed":0}],"entries":2,"game":null,"laid":[]},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true},"alone_since":1772445854.0,"bumped_at":0.0}}', '{"format":1,"data":{"board":{"id":4,"due":null,"thread":null,"message":8,"detour":false,"failures":0,"retry_at":0.0,"stage":0,"version":1,"shown":true,"read_at":0.0,"repost":false},"letters":[],"last_id":4,"full_at":1772445861.8888888,"pages_full_at":0.0,"quiet_until":1772445859.5166667}}', 1772445974, NULL, NULL, 0);
INSERT INTO public.groups VALUES (2, -1002000001013, NULL, 'Стратегія', false, 1, '{"format":1,"data":{"stake":100,"highest_stake":null,"mode":"strategy","ace":14,"blind_seconds":null,"strategy_seconds":120,"pictures":true}}', '{"format":1,"data":{"table":{"number":1,"terms":{"stake":100,"mode":"strategy","ace":14},"key":"7bd5d47e446fcec2a3d811736110e5781bcccea696762e6116c6e9c92d99bf35","seats":[{"player":{"id":1014,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":{"id":1015,"name":"Іван"},"entry":2,"word":"кіт","missed":0},{"player":{"id":1016,"name":"Тарас"},"entry":3,"word":"","missed":0}],"entries":3,"game":{"players":3,"ace":14,"prize":7,"rounds":[{"prize":6,"cards":[2,3,4]},{"prize":4,"cards":[5,1,10]}]},"laid":[13,null,7]},"rules":{"stake":100,"highest_stake":null,"mode":"strategy","ace":14,"blind_seconds":null,"strategy_seconds":120,"pictures":true},"alone_since":1772445758.0,"bumped_at":0.0}}', '{"format":1,"data":{"board":{"id":11,"due":1772445882.5,"thread":null,"message":13,"detour":false,"failures":0,"retry_at":0.0,"stage":3,"version":8,"shown":true,"read_at":1772445781.05,"repost":false},"letters":[],"last_id":11,"full_at":1772445782.333333,"pages_full_at":1772445734.7777777,"quiet_until":1772445779.0166667}}', 1772445898, NULL, 1772445882.5, 0);
INSERT INTO public.groups VALUES (4, -1002000001037, NULL, 'Пошта', false, 2, NULL, NULL, '{"format":1,"data":{"board":null,"letters":[{"id":7,"due":1772445882.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"body":{"screen":{"text":"💸 <a href=\"tg://user?id=1040\">Тарас</a> отримує 7 фішок. Пригощає Оля, у гаманці лишається 1 023.","keyboard":[],"chart":null},"asker":{"id":1038,"name":"Оля"},"kind":"reply"},"reply_to":12,"picture":false},{"id":8,"due":1772445882.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"body":{"screen":{"text":"📊 <b>Оля</b>: статистика\n\n1 партія, 1 перемога (100%)\nПідсумок усіх партій: +30\nНайбільший виграш: 60 фішок\nПеремог поспіль: 1, рекорд — 1","keyboard":[],"chart":{"balances":[1000,1030,1023],"first_day":"2026-03-02","last_day":"2026-03-02"}},"asker":{"id":1038,"name":"Оля"},"kind":"reply"},"reply_to":13,"picture":true},{"id":9,"due":1772445882.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"body":{"table":{"number":2,"terms":{"stake":30,"mode":"blind","ace":1},"key":"df0e7337420c13f8f5d40f6ce079d1b987376f07bcb81287fdc8c0388fe881c3","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0}],"entries":1,"game":null,"laid":[]},"ending":"cancelled","kind":"farewell"},"reply_to":null,"picture":false},{"id":10,"due":1772445882.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"body":{"screen":{"text":"Стіл скасовано. Ставки повернуто.","keyboard":[],"chart":null},"asker":{"id":1038,"name":"Оля"},"kind":"reply"},"reply_to":14,"picture":false}],"last_id":10,"full_at":1772445840.2222214,"pages_full_at":0.0,"quiet_until":1772445831.0722215}}', NULL, NULL, 1772445882, 0);
INSERT INTO public.groups VALUES (5, 1002, NULL, '', false, 1, NULL, '{"format":1,"data":{"table":{"number":1,"terms":{"stake":0,"mode":"strategy","ace":1},"key":"85c924c3597164c4a6058a00581a22b22de50472433d2e44fed8b6b8357e44cd","seats":[{"player":{"id":1002,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":null,"entry":2,"word":"","missed":0}],"entries":2,"game":{"players":2,"ace":1,"prize":12,"rounds":[]},"laid":[null,11]},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true},"alone_since":1772445850.0,"bumped_at":0.0}}', '{"format":1,"data":{"board":{"id":2,"due":null,"thread":null,"message":2,"detour":false,"failures":0,"retry_at":0.0,"stage":1,"version":0,"shown":true,"read_at":0.0,"repost":false},"letters":[],"last_id":2,"full_at":1772445853.3888888,"pages_full_at":0.0,"quiet_until":1772445851.0166667}}', 1772445930, NULL, NULL, 0);
INSERT INTO public.groups VALUES (1, -1002000001001, NULL, 'Наосліп', false, 3, NULL, '{"format":1,"data":{"table":{"number":3,"terms":{"stake":200,"mode":"blind","ace":1},"key":"b99e8306dda748a61e029a8a3f415b024a146cf0d98a98e1cf999661f967bdaf","seats":[{"player":{"id":1002,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":0},{"player":{"id":1004,"name":"Тарас"},"entry":3,"word":"","missed":0}],"entries":3,"game":{"players":3,"ace":1,"prize":12,"rounds":[{"prize":5,"cards":[13,11,1]},{"prize":9,"cards":[6,1,13]},{"prize":13,"cards":[5,3,10]},{"prize":7,"cards":[4,12,7]}]},"laid":[7,null,null]},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true},"alone_since":1772445858.0,"bumped_at":0.0}}', '{"format":1,"data":{"board":{"id":11,"due":1772445882.5,"thread":null,"message":20,"detour":false,"failures":0,"retry_at":0.0,"stage":5,"version":13,"shown":true,"read_at":1772445881.05,"repost":false},"letters":[],"last_id":11,"full_at":1772445882.333333,"pages_full_at":0.0,"quiet_until":1772445879.0166667}}', 1772445893, NULL, 1772445882.5, 0);
INSERT INTO public.outcomes VALUES (1, 1002, 1, true, 900, 1800);
INSERT INTO public.outcomes VALUES (1, 1003, 1, false, 900, 0);
INSERT INTO public.outcomes VALUES (4, 1038, 1, true, 30, 60);
INSERT INTO public.outcomes VALUES (4, 1039, 1, false, 30, 0);
INSERT INTO public.past_tables VALUES (1, 1, true, '{"format":1,"data":{"number":1,"terms":{"stake":900,"mode":"blind","ace":1},"key":"0574cbef3713f046ddbf68ea9e1caf97a7c9413e6d886017e43ab24deb6408f9","seats":[{"player":{"id":1002,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":0}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":8,"cards":[12,9]},{"prize":7,"cards":[6,12]},{"prize":2,"cards":[7,13]},{"prize":6,"cards":[2,4]},{"prize":13,"cards":[3,7]},{"prize":11,"cards":[9,3]},{"prize":4,"cards":[1,11]},{"prize":1,"cards":[5,10]},{"prize":10,"cards":[11,8]},{"prize":12,"cards":[8,6]},{"prize":5,"cards":[13,5]},{"prize":3,"cards":[10,2]},{"prize":9,"cards":[4,1]}]},"laid":[null,null]}}', 1772445704);
INSERT INTO public.past_tables VALUES (1, 2, false, '{"format":1,"data":{"number":2,"terms":{"stake":5,"mode":"blind","ace":1},"key":"f5b165224a58b791df6af1d8303e61cdc4bb86c3d1c427103c344c4189eb2f1e","seats":[{"player":{"id":1004,"name":"Тарас"},"entry":1,"word":"","missed":0}],"entries":1,"game":null,"laid":[]}}', 1772445724);
INSERT INTO public.past_tables VALUES (4, 1, true, '{"format":1,"data":{"number":1,"terms":{"stake":30,"mode":"blind","ace":1},"key":"8c2e0718822ce47ca8c74107e66cb0e4b2b3f4d58d82ca6386d2c96e760e819b","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":2},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":2}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":11,"cards":[6,3]},{"prize":5,"cards":[11,9]},{"prize":3,"cards":[1,2]},{"prize":9,"cards":[4,7]},{"prize":8,"cards":[3,11]},{"prize":13,"cards":[2,4]},{"prize":12,"cards":[13,10]},{"prize":1,"cards":[9,8]},{"prize":2,"cards":[5,12]},{"prize":7,"cards":[7,5]},{"prize":10,"cards":[12,13]},{"prize":6,"cards":[8,1]},{"prize":4,"cards":[10,6]}]},"laid":[null,null]}}', 1772445823.5499995);
INSERT INTO public.past_tables VALUES (4, 2, false, '{"format":1,"data":{"number":2,"terms":{"stake":30,"mode":"blind","ace":1},"key":"df0e7337420c13f8f5d40f6ce079d1b987376f07bcb81287fdc8c0388fe881c3","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0}],"entries":1,"game":null,"laid":[]}}', 1772445882);
INSERT INTO public.seen_updates VALUES (1049, 1772445600);
INSERT INTO public.seen_updates VALUES (1050, 1772445604);
INSERT INTO public.seen_updates VALUES (1051, 1772445608);
INSERT INTO public.seen_updates VALUES (1052, 1772445612);
INSERT INTO public.seen_updates VALUES (1053, 1772445616);
INSERT INTO public.seen_updates VALUES (1054, 1772445620);
INSERT INTO public.seen_updates VALUES (1055, 1772445624);
INSERT INTO public.seen_updates VALUES (1056, 1772445628);
INSERT INTO public.seen_updates VALUES (1057, 1772445632);
INSERT INTO public.seen_updates VALUES (1058, 1772445636);
INSERT INTO public.seen_updates VALUES (1059, 1772445640);
INSERT INTO public.seen_updates VALUES (1060, 1772445644);
INSERT INTO public.seen_updates VALUES (1061, 1772445648);
INSERT INTO public.seen_updates VALUES (1063, 1772445652);
INSERT INTO public.seen_updates VALUES (1065, 1772445652);
INSERT INTO public.seen_updates VALUES (1067, 1772445656);
INSERT INTO public.seen_updates VALUES (1069, 1772445656);
INSERT INTO public.seen_updates VALUES (1071, 1772445660);
INSERT INTO public.seen_updates VALUES (1073, 1772445660);
INSERT INTO public.seen_updates VALUES (1075, 1772445664);
INSERT INTO public.seen_updates VALUES (1077, 1772445664);
INSERT INTO public.seen_updates VALUES (1079, 1772445668);
INSERT INTO public.seen_updates VALUES (1081, 1772445668);
INSERT INTO public.seen_updates VALUES (1083, 1772445672);
INSERT INTO public.seen_updates VALUES (1085, 1772445672);
INSERT INTO public.seen_updates VALUES (1087, 1772445676);
INSERT INTO public.seen_updates VALUES (1089, 1772445676);
INSERT INTO public.seen_updates VALUES (1091, 1772445680);
INSERT INTO public.seen_updates VALUES (1093, 1772445680);
INSERT INTO public.seen_updates VALUES (1095, 1772445684);
INSERT INTO public.seen_updates VALUES (1097, 1772445684);
INSERT INTO public.seen_updates VALUES (1099, 1772445688);
INSERT INTO public.seen_updates VALUES (1101, 1772445688);
INSERT INTO public.seen_updates VALUES (1103, 1772445692);
INSERT INTO public.seen_updates VALUES (1105, 1772445692);
INSERT INTO public.seen_updates VALUES (1107, 1772445696);
INSERT INTO public.seen_updates VALUES (1109, 1772445696);
INSERT INTO public.seen_updates VALUES (1111, 1772445700);
INSERT INTO public.seen_updates VALUES (1113, 1772445700);
INSERT INTO public.seen_updates VALUES (1115, 1772445704);
INSERT INTO public.seen_updates VALUES (1117, 1772445704);
INSERT INTO public.seen_updates VALUES (1118, 1772445712);
INSERT INTO public.seen_updates VALUES (1119, 1772445716);
INSERT INTO public.seen_updates VALUES (1120, 1772445720);
INSERT INTO public.seen_updates VALUES (1122, 1772445724);
INSERT INTO public.seen_updates VALUES (1123, 1772445724);
INSERT INTO public.seen_updates VALUES (1125, 1772445728);
INSERT INTO public.seen_updates VALUES (1127, 1772445728);
INSERT INTO public.seen_updates VALUES (1129, 1772445728);
INSERT INTO public.seen_updates VALUES (1131, 1772445728);
INSERT INTO public.seen_updates VALUES (1132, 1772445758);
INSERT INTO public.seen_updates VALUES (1134, 1772445762);
INSERT INTO public.seen_updates VALUES (1136, 1772445762);
INSERT INTO public.seen_updates VALUES (1137, 1772445762);
INSERT INTO public.seen_updates VALUES (1139, 1772445766);
INSERT INTO public.seen_updates VALUES (1141, 1772445774);
INSERT INTO public.seen_updates VALUES (1143, 1772445774);
INSERT INTO public.seen_updates VALUES (1145, 1772445774);
INSERT INTO public.seen_updates VALUES (1147, 1772445778);
INSERT INTO public.seen_updates VALUES (1149, 1772445778);
INSERT INTO public.seen_updates VALUES (1151, 1772445778);
INSERT INTO public.seen_updates VALUES (1152, 1772445782);
INSERT INTO public.seen_updates VALUES (1154, 1772445786);
INSERT INTO public.seen_updates VALUES (1156, 1772445786);
INSERT INTO public.seen_updates VALUES (1158, 1772445790);
INSERT INTO public.seen_updates VALUES (1160, 1772445790);
INSERT INTO public.seen_updates VALUES (1161, 1772445850);
INSERT INTO public.seen_updates VALUES (1162, 1772445854);
INSERT INTO public.seen_updates VALUES (1164, 1772445858);
INSERT INTO public.seen_updates VALUES (1165, 1772445858);
INSERT INTO public.seen_updates VALUES (1167, 1772445862);
INSERT INTO public.seen_updates VALUES (1169, 1772445862);
INSERT INTO public.seen_updates VALUES (1171, 1772445862);
INSERT INTO public.seen_updates VALUES (1173, 1772445866);
INSERT INTO public.seen_updates VALUES (1175, 1772445866);
INSERT INTO public.seen_updates VALUES (1177, 1772445866);
INSERT INTO public.seen_updates VALUES (1179, 1772445870);
INSERT INTO public.seen_updates VALUES (1181, 1772445870);
INSERT INTO public.seen_updates VALUES (1183, 1772445870);
INSERT INTO public.seen_updates VALUES (1185, 1772445874);
INSERT INTO public.seen_updates VALUES (1187, 1772445874);
INSERT INTO public.seen_updates VALUES (1189, 1772445874);
INSERT INTO public.seen_updates VALUES (1191, 1772445878);
INSERT INTO public.seen_updates VALUES (1193, 1772445878);
INSERT INTO public.seen_updates VALUES (1195, 1772445878);
INSERT INTO public.seen_updates VALUES (1197, 1772445882);
INSERT INTO public.seen_updates VALUES (1199, 1772445882);
INSERT INTO public.seen_updates VALUES (1201, 1772445882);
INSERT INTO public.seen_updates VALUES (1202, 1772445882);
INSERT INTO public.seen_updates VALUES (1203, 1772445882);
INSERT INTO public.seen_updates VALUES (1205, 1772445882);
INSERT INTO public.seen_updates VALUES (1206, 1772445882);
INSERT INTO public.transfers VALUES (1, 1, 'mint', 'wallet:1002', 1000, 'opening', 'opening:1002', NULL, 1772445600);
INSERT INTO public.transfers VALUES (2, 1, 'mint', 'wallet:1003', 1000, 'opening', 'opening:1003', NULL, 1772445604);
INSERT INTO public.transfers VALUES (3, 1, 'mint', 'wallet:1004', 1000, 'opening', 'opening:1004', NULL, 1772445608);
INSERT INTO public.transfers VALUES (4, 2, 'mint', 'wallet:1014', 1000, 'opening', 'opening:1014', NULL, 1772445612);
INSERT INTO public.transfers VALUES (5, 2, 'mint', 'wallet:1015', 1000, 'opening', 'opening:1015', NULL, 1772445616);
INSERT INTO public.transfers VALUES (6, 2, 'mint', 'wallet:1016', 1000, 'opening', 'opening:1016', NULL, 1772445620);
INSERT INTO public.transfers VALUES (7, 3, 'mint', 'wallet:1026', 1000, 'opening', 'opening:1026', NULL, 1772445624);
INSERT INTO public.transfers VALUES (8, 3, 'mint', 'wallet:1027', 1000, 'opening', 'opening:1027', NULL, 1772445628);
INSERT INTO public.transfers VALUES (9, 3, 'mint', 'wallet:1028', 1000, 'opening', 'opening:1028', NULL, 1772445632);
INSERT INTO public.transfers VALUES (10, 4, 'mint', 'wallet:1038', 1000, 'opening', 'opening:1038', NULL, 1772445636);
INSERT INTO public.transfers VALUES (11, 4, 'mint', 'wallet:1039', 1000, 'opening', 'opening:1039', NULL, 1772445640);
INSERT INTO public.transfers VALUES (12, 4, 'mint', 'wallet:1040', 1000, 'opening', 'opening:1040', NULL, 1772445644);
INSERT INTO public.transfers VALUES (13, 1, 'wallet:1002', 'pot:1', 900, 'stake', 'stake:1:1', 1, 1772445648);
INSERT INTO public.transfers VALUES (14, 1, 'wallet:1003', 'pot:1', 900, 'stake', 'stake:1:2', 1, 1772445652);
INSERT INTO public.transfers VALUES (15, 1, 'pot:1', 'wallet:1002', 1800, 'payout', 'payout:1:1', 1, 1772445704);
INSERT INTO public.transfers VALUES (16, 1, 'wallet:1002', 'wallet:1004', 150, 'gift', 'gift:-1002000001001:12', NULL, 1772445712);
INSERT INTO public.transfers VALUES (17, 1, 'mint', 'wallet:1003', 200, 'bonus', 'bonus:1003:2026-03-02', NULL, 1772445716);
INSERT INTO public.transfers VALUES (18, 1, 'wallet:1004', 'pot:2', 5, 'stake', 'stake:2:1', 2, 1772445720);
INSERT INTO public.transfers VALUES (19, 1, 'pot:2', 'wallet:1004', 5, 'refund', 'refund:2:1', 2, 1772445724);
INSERT INTO public.transfers VALUES (20, 2, 'wallet:1014', 'pot:1', 100, 'stake', 'stake:1:1', 1, 1772445758);
INSERT INTO public.transfers VALUES (21, 2, 'wallet:1015', 'pot:1', 100, 'stake', 'stake:1:2', 1, 1772445762);
INSERT INTO public.transfers VALUES (22, 2, 'wallet:1016', 'pot:1', 100, 'stake', 'stake:1:3', 1, 1772445762);
INSERT INTO public.transfers VALUES (23, 4, 'wallet:1038', 'pot:1', 30, 'stake', 'stake:1:1', 1, 1772445782);
INSERT INTO public.transfers VALUES (24, 4, 'wallet:1039', 'pot:1', 30, 'stake', 'stake:1:2', 1, 1772445786);
INSERT INTO public.transfers VALUES (25, 4, 'pot:1', 'wallet:1038', 60, 'payout', 'payout:1:1', 1, 1772445823.5499995);
INSERT INTO public.transfers VALUES (26, 3, 'wallet:1026', 'pot:1', 70, 'stake', 'stake:1:1', 1, 1772445854);
INSERT INTO public.transfers VALUES (27, 3, 'wallet:1027', 'pot:1', 70, 'stake', 'stake:1:2', 1, 1772445858);
INSERT INTO public.transfers VALUES (28, 1, 'wallet:1002', 'pot:3', 200, 'stake', 'stake:3:1', 3, 1772445858);
INSERT INTO public.transfers VALUES (29, 1, 'wallet:1003', 'pot:3', 200, 'stake', 'stake:3:2', 3, 1772445862);
INSERT INTO public.transfers VALUES (30, 1, 'wallet:1004', 'pot:3', 200, 'stake', 'stake:3:3', 3, 1772445862);
INSERT INTO public.transfers VALUES (31, 4, 'wallet:1038', 'wallet:1040', 7, 'gift', 'gift:-1002000001037:12', NULL, 1772445882);
INSERT INTO public.transfers VALUES (32, 4, 'wallet:1038', 'pot:2', 30, 'stake', 'stake:2:1', 2, 1772445882);
INSERT INTO public.transfers VALUES (33, 4, 'pot:2', 'wallet:1038', 30, 'refund', 'refund:2:1', 2, 1772445882);
SELECT pg_catalog.setval('public.groups_id_seq', 5, true);
SELECT pg_catalog.setval('public.transfers_id_seq', 33, true);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT a_transfer_happens_once UNIQUE (group_id, key);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (group_id, code);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_chat_id_key UNIQUE (chat_id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (group_id, player, number);
ALTER TABLE ONLY public.past_tables
    ADD CONSTRAINT past_tables_pkey PRIMARY KEY (group_id, number);
ALTER TABLE ONLY public.seen_updates
    ADD CONSTRAINT seen_updates_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT transfers_pkey PRIMARY KEY (id);
CREATE INDEX ix_accounts_player ON public.accounts USING btree (player) WHERE (player IS NOT NULL);
CREATE INDEX ix_accounts_wallets ON public.accounts USING btree (group_id, player);
CREATE INDEX ix_groups_deadline ON public.groups USING btree (deadline) WHERE (deadline IS NOT NULL);
CREATE INDEX ix_groups_former_chat_id ON public.groups USING btree (former_chat_id) WHERE (former_chat_id IS NOT NULL);
CREATE INDEX ix_groups_think_at ON public.groups USING btree (think_at) WHERE (think_at IS NOT NULL);
CREATE INDEX ix_groups_write_at ON public.groups USING btree (write_at) WHERE (write_at IS NOT NULL);
CREATE INDEX ix_seen_updates_at ON public.seen_updates USING btree (at);
CREATE INDEX ix_transfers_in ON public.transfers USING btree (group_id, target, id);
CREATE INDEX ix_transfers_out ON public.transfers USING btree (group_id, source, id);
CREATE TRIGGER keep_history BEFORE DELETE OR UPDATE OR TRUNCATE ON public.outcomes FOR EACH STATEMENT EXECUTE FUNCTION public.keep_history();
CREATE TRIGGER keep_history BEFORE DELETE OR UPDATE OR TRUNCATE ON public.past_tables FOR EACH STATEMENT EXECUTE FUNCTION public.keep_history();
CREATE TRIGGER keep_history BEFORE DELETE OR UPDATE OR TRUNCATE ON public.transfers FOR EACH STATEMENT EXECUTE FUNCTION public.keep_history();
CREATE TRIGGER move_chips AFTER INSERT ON public.transfers FOR EACH ROW EXECUTE FUNCTION public.move_chips();
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.outcomes
    ADD CONSTRAINT outcomes_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.past_tables
    ADD CONSTRAINT past_tables_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT transfers_group_id_source_fkey FOREIGN KEY (group_id, source) REFERENCES public.accounts(group_id, code);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT transfers_group_id_target_fkey FOREIGN KEY (group_id, target) REFERENCES public.accounts(group_id, code);
