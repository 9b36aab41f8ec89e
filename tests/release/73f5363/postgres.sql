SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.fence_groups() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF EXISTS (SELECT FROM groups WHERE id = OLD.id AND NOT starts_with(outbox, '{"format"' || ':' || '1,')) THEN RAISE lock_not_available USING MESSAGE = 'newer code has this group'; END IF; RETURN NEW; END $$;
CREATE FUNCTION public.fence_seen_updates() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF EXISTS (SELECT FROM groups WHERE xmax = pg_current_xact_id()::xid AND NOT starts_with(outbox, '{"format"' || ':' || '1,')) THEN RAISE lock_not_available USING MESSAGE = 'newer code has this group'; END IF; RETURN NEW; END $$;
CREATE FUNCTION public.keep_history() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'history is final'; END $$;
CREATE FUNCTION public.move_all_chips() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    DECLARE net record;
    BEGIN
        FOR net IN SELECT group_id, code, sum(change)::bigint AS change
            FROM moved, LATERAL (VALUES (source, -amount), (target, amount)) AS ends (code, change)
            GROUP BY group_id, code
        LOOP
            UPDATE accounts SET balance = balance + net.change
                WHERE group_id = net.group_id AND code = net.code;
        END LOOP;
        RETURN NULL;
    END $$;
CREATE FUNCTION public.move_chips() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN 
    UPDATE accounts SET balance = balance - NEW.amount
        WHERE group_id = NEW.group_id AND code = NEW.source;
    UPDATE accounts SET balance = balance + NEW.amount
        WHERE group_id = NEW.group_id AND code = NEW.target;
 RETURN NULL; END $$;
CREATE TABLE public.absences (
    group_id bigint NOT NULL,
    player bigint NOT NULL,
    left_in integer NOT NULL,
    back_in integer
);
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
CREATE TABLE public.alerts (
    kind text NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.bans (
    group_id bigint NOT NULL,
    player bigint NOT NULL,
    name text NOT NULL,
    until double precision
);
CREATE TABLE public.callees (
    group_id bigint NOT NULL,
    player bigint NOT NULL,
    name text NOT NULL,
    willing boolean NOT NULL,
    switched_at double precision NOT NULL,
    called_at double precision NOT NULL,
    ignored integer NOT NULL
);
CREATE TABLE public.careers (
    group_id bigint NOT NULL,
    player bigint NOT NULL,
    name text NOT NULL,
    document text NOT NULL,
    rating integer,
    rated_on integer NOT NULL
);
CREATE TABLE public.erasures (
    player bigint NOT NULL,
    due double precision NOT NULL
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
    saved_at double precision,
    next_up text,
    counted integer DEFAULT 0 NOT NULL,
    record_pot bigint DEFAULT '0'::bigint NOT NULL,
    crowned_in integer,
    blocked boolean DEFAULT false NOT NULL,
    notes text,
    CONSTRAINT a_live_table_has_a_deadline CHECK (((live IS NULL) = (deadline IS NULL)))
);
CREATE SEQUENCE public.groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.groups_id_seq OWNED BY public.groups.id;
CREATE TABLE public.handovers (
    group_id bigint NOT NULL,
    player bigint NOT NULL,
    stand_in bigint NOT NULL,
    reached integer NOT NULL
);
CREATE TABLE public.identities (
    id integer NOT NULL,
    bot bigint NOT NULL,
    username text NOT NULL
);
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
CREATE TABLE public.pauses (
    id integer NOT NULL,
    note text NOT NULL
);
CREATE TABLE public.rivalries (
    group_id bigint NOT NULL,
    player bigint NOT NULL,
    rival bigint NOT NULL,
    games integer NOT NULL,
    ahead integer NOT NULL,
    behind integer NOT NULL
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
    note text,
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
CREATE TABLE public.weeks (
    group_id bigint NOT NULL,
    week integer NOT NULL,
    player bigint NOT NULL,
    points integer NOT NULL
);
ALTER TABLE ONLY public.groups ALTER COLUMN id SET DEFAULT nextval('public.groups_id_seq'::regclass);
ALTER TABLE ONLY public.transfers ALTER COLUMN id SET DEFAULT nextval('public.transfers_id_seq'::regclass);
INSERT INTO public.absences VALUES (1, -1, 739677, NULL);
INSERT INTO public.accounts VALUES (1, 'wallet:7654321987', 7654321987, 'Устим', 1000);
INSERT INTO public.accounts VALUES (1, 'mint', NULL, NULL, -1000);
INSERT INTO public.accounts VALUES (2, 'wallet:7654321987', 7654321987, 'Устим', 1000);
INSERT INTO public.accounts VALUES (2, 'mint', NULL, NULL, -1000);
INSERT INTO public.accounts VALUES (1, 'wallet:-1', -1, 'Хтось', 0);
INSERT INTO public.accounts VALUES (4, 'wallet:1026', 1026, 'Оля', 1000);
INSERT INTO public.accounts VALUES (4, 'pot:1', NULL, NULL, 0);
INSERT INTO public.accounts VALUES (4, 'wallet:1027', 1027, 'Іван', 1000);
INSERT INTO public.accounts VALUES (4, 'pot:2', NULL, NULL, 0);
INSERT INTO public.accounts VALUES (5, 'wallet:1038', 1038, 'Оля', 900);
INSERT INTO public.accounts VALUES (5, 'mint', NULL, NULL, -2000);
INSERT INTO public.accounts VALUES (5, 'wallet:1039', 1039, 'Іван', 900);
INSERT INTO public.accounts VALUES (5, 'pot:1', NULL, NULL, 200);
INSERT INTO public.accounts VALUES (6, 'wallet:1050', 1050, 'Оля', 970);
INSERT INTO public.accounts VALUES (6, 'mint', NULL, NULL, -2000);
INSERT INTO public.accounts VALUES (6, 'pot:1', NULL, NULL, 60);
INSERT INTO public.accounts VALUES (6, 'wallet:1051', 1051, 'Іван', 970);
INSERT INTO public.accounts VALUES (4, 'wallet:1029', 1029, 'Соломія', 1000);
INSERT INTO public.accounts VALUES (4, 'mint', NULL, NULL, -3000);
INSERT INTO public.alembic_version VALUES ('0009');
INSERT INTO public.careers VALUES (1, 1003, 'Іван', '{"format":3,"data":{"with_people":{"games":55,"wins":0,"streak":0,"best_streak":0},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":739677,"games_that_day":55,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":["regular"],"climb":{"rung":1,"wins":0}}}', NULL, 0);
INSERT INTO public.careers VALUES (1, 7654321987, 'Устим', '{"format":3,"data":{"with_people":{"games":55,"wins":55,"streak":55,"best_streak":55},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":739677,"games_that_day":55,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":["first win","hat trick","terror","regular"],"climb":{"rung":1,"wins":0}}}', NULL, 0);
INSERT INTO public.careers VALUES (5, 1038, 'Оля', '{"format":3,"data":{"with_people":{"games":1,"wins":1,"streak":1,"best_streak":1},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":739680,"games_that_day":1,"rating":{"mu":26.6344,"sigma":8.2706,"games":1},"rated_on":739680,"badges":["first win"],"climb":{"rung":1,"wins":0}}}', NULL, 739680);
INSERT INTO public.careers VALUES (5, 1039, 'Іван', '{"format":3,"data":{"with_people":{"games":1,"wins":0,"streak":0,"best_streak":0},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":739680,"games_that_day":1,"rating":{"mu":23.3656,"sigma":8.2706,"games":1},"rated_on":739680,"badges":[],"climb":{"rung":1,"wins":0}}}', NULL, 739680);
INSERT INTO public.erasures VALUES (7654321987, 1772704820);
INSERT INTO public.groups VALUES (1, -1002000001001, NULL, 'Давня', false, 55, NULL, NULL, '{"format":3,"data":{"board":null,"letters":[],"last_id":1,"full_at":1772445603.3888888,"pages_full_at":0.0,"quiet_until":1772445601.0166667,"replied_last":true,"banished":false}}', NULL, NULL, NULL, 0, 1772445600, NULL, 55, 0, 739677, false, '{"format":3,"data":{"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null,"invitations":[],"lapsed":{},"unseen":{},"bot_removed":false}}');
INSERT INTO public.groups VALUES (2, -1002000001013, NULL, 'Сусідня', false, 0, NULL, NULL, '{"format":3,"data":{"board":null,"letters":[],"last_id":1,"full_at":1772445607.3888888,"pages_full_at":0.0,"quiet_until":1772445605.0166667,"replied_last":true,"banished":false}}', NULL, NULL, NULL, 0, 1772445604, NULL, 0, 0, NULL, false, '{"format":3,"data":{"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null,"invitations":[],"lapsed":{},"unseen":{},"bot_removed":false}}');
INSERT INTO public.groups VALUES (4, -1002000001025, NULL, 'Запрошення', false, 2, NULL, NULL, '{"format":3,"data":{"board":null,"letters":[{"id":1,"due":1772791348.0,"thread":null,"message":2,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"body":{"invitation":{"tag":"acdb2cf2","host":{"id":1026,"name":"Оля"},"terms":{"stake":70,"mode":"blind","ace":1,"places":8,"games":1},"key":"7bd5d47e446fcec2a3d811736110e5781bcccea696762e6116c6e9c92d99bf35","until":1772791348.0,"word":"","rival":null,"at_once":true,"called_at":0.0,"lapse":"expired"},"kind":"notice"},"reply_to":null,"picture":false,"lasting":false,"meek":false,"left_behind":false},{"id":2,"due":1772791477.0,"thread":null,"message":4,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"body":{"invitation":{"tag":"c719daf4","host":{"id":1027,"name":"Іван"},"terms":{"stake":40,"mode":"strategy","ace":1,"places":8,"games":1},"key":"85c924c3597164c4a6058a00581a22b22de50472433d2e44fed8b6b8357e44cd","until":1772791477.0,"word":"","rival":null,"at_once":false,"called_at":0.0,"lapse":"expired"},"kind":"notice"},"reply_to":null,"picture":false,"lasting":false,"meek":false,"left_behind":false},{"id":3,"due":1772705185.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"body":{"asker":{"id":1029,"name":"Соломія"},"subject":"balance","number":null,"other":null,"kind":"question","left":null},"reply_to":5,"picture":false,"lasting":false,"meek":false,"left_behind":false}],"last_id":3,"full_at":1772705080.3888888,"pages_full_at":0.0,"quiet_until":1772705078.0166667,"replied_last":false,"banished":false}}', NULL, NULL, 1772705185, 0, 1772705185, NULL, 2, 0, 739677, false, '{"format":3,"data":{"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null,"invitations":[{"tag":"acdb2cf2","host":{"id":1026,"name":"Оля"},"terms":{"stake":70,"mode":"blind","ace":1,"places":8,"games":1},"key":"7bd5d47e446fcec2a3d811736110e5781bcccea696762e6116c6e9c92d99bf35","until":1772791348.0,"word":"","rival":null,"at_once":true,"called_at":0.0,"lapse":null},{"tag":"c719daf4","host":{"id":1027,"name":"Іван"},"terms":{"stake":40,"mode":"strategy","ace":1,"places":8,"games":1},"key":"85c924c3597164c4a6058a00581a22b22de50472433d2e44fed8b6b8357e44cd","until":1772791477.0,"word":"","rival":null,"at_once":false,"called_at":0.0,"lapse":null}],"lapsed":{},"unseen":{},"bot_removed":false}}');
INSERT INTO public.groups VALUES (3, 7654321987, NULL, '', false, 0, NULL, NULL, '{"format":3,"data":{"board":null,"letters":[],"last_id":3,"full_at":1772445623.3888888,"pages_full_at":1772445626.7777777,"quiet_until":1772445621.0166667,"replied_last":true,"banished":false}}', NULL, NULL, NULL, 0, 1772445620, NULL, 0, 0, NULL, false, '{"format":3,"data":{"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null,"invitations":[],"lapsed":{},"unseen":{},"bot_removed":false}}');
INSERT INTO public.groups VALUES (5, -1002000001037, NULL, 'Турнір', false, 2, NULL, '{"format":3,"data":{"table":{"number":2,"terms":{"stake":100,"mode":"strategy","ace":1,"places":8,"games":3},"key":"3129903ac1d45597a242fdf11f8f2b1a39f3c3e693114351dcbed407e3e6b605","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":0,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":6,"rounds":[{"prize":1,"cards":[1,2]},{"prize":9,"cards":[3,7]}]},"laid":[null,null],"laid_for":[],"challenged":null,"earlier":[[48,42]],"later":["4db7bd61c7c673767d9169b687d981cd509d86b6a37ade6bf263bee63012f824"],"crowned":[],"hinted":false,"ending":null,"invited":false},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true,"lobby_seconds":null,"paused":false,"only_topic":null,"quiet_nights":true,"tidy":false,"invitations":true},"alone_since":1772705086.0,"clock":{"deadline":1772705202.0,"in_chat":true,"on_page":false,"pages":{},"excused":[],"page_starts":0,"extensions":0,"untimed":false,"page_only":false},"bumped_at":0.0,"switched_at":{},"later_keys":["b99e8306dda748a61e029a8a3f415b024a146cf0d98a98e1cf999661f967bdaf"],"called":[],"queue":[],"report":{"ratings":{"0":{"before":1000,"after":1016,"provisional":true},"1":{"before":1000,"after":984,"provisional":true}},"rivalry":[1,0],"news":[{"topic":"badge","seat":0,"number":0,"badges":["first win"]}],"climb":null},"bare":false,"seated_at":{},"kept_for":[],"promise":null,"offered":null,"accepted":null,"silenced_by":0}}', '{"format":3,"data":{"board":{"id":3,"due":null,"thread":null,"message":5,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"stage":3,"version":4,"shown":true,"read_at":1772705165.05,"repost":false,"below":0,"heard":0,"moves":1,"moved_in":3,"awaiting":true,"guess_at":1772705182.0,"guessing":false,"no_guesses":true,"stuck":false,"warned":[],"calling":[],"resting":false,"written_at":1772705182.0},"letters":[],"last_id":4,"full_at":1772705185.3888888,"pages_full_at":0.0,"quiet_until":1772705184.0333333,"replied_last":false,"banished":false}}', 1772705202, NULL, NULL, 0, 1772705183.0166667, NULL, 1, 0, 739677, false, '{"format":3,"data":{"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null,"invitations":[],"lapsed":{},"unseen":{},"bot_removed":false}}');
INSERT INTO public.groups VALUES (7, 1028, NULL, '', false, 1, NULL, '{"format":3,"data":{"table":{"number":1,"terms":{"stake":0,"mode":"strategy","ace":1,"places":8,"games":1},"key":"a0661970ef3f6df0148ded7e8a34888d396cab3b80d27f58df111a3b3df245ad","seats":[{"player":{"id":1028,"name":"Тарас"},"entry":1,"word":"","missed":0,"rung":null},{"player":null,"entry":2,"word":"","missed":0,"rung":1}],"entries":2,"game":{"players":2,"ace":1,"prize":1,"rounds":[{"prize":3,"cards":[1,6]},{"prize":8,"cards":[2,12]},{"prize":2,"cards":[3,7]}]},"laid":[null,3],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true,"lobby_seconds":null,"paused":false,"only_topic":null,"quiet_nights":true,"tidy":false,"invitations":true},"alone_since":1772705182.0,"clock":{"deadline":1772791586.5,"in_chat":false,"on_page":true,"pages":{"1":1772705184.0},"excused":[],"page_starts":1,"extensions":0,"untimed":true,"page_only":true},"bumped_at":0.0,"switched_at":{},"later_keys":[],"called":[],"queue":[],"report":null,"bare":false,"seated_at":{},"kept_for":[],"promise":null,"offered":null,"accepted":null,"silenced_by":0}}', '{"format":3,"data":{"board":null,"letters":[],"last_id":0,"full_at":0.0,"pages_full_at":0.0,"quiet_until":0.0,"replied_last":false,"banished":false}}', 1772791586.5, NULL, NULL, 0, 1772705184, NULL, 0, 0, NULL, false, NULL);
INSERT INTO public.groups VALUES (6, -1002000001049, NULL, 'Нічия', false, 1, NULL, '{"format":3,"data":{"table":{"number":1,"terms":{"stake":30,"mode":"strategy","ace":1,"places":8,"games":1},"key":"df0e7337420c13f8f5d40f6ce079d1b987376f07bcb81287fdc8c0388fe881c3","seats":[{"player":{"id":1050,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":{"id":1051,"name":"Іван"},"entry":2,"word":"","missed":0,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":3,"rounds":[{"prize":2,"cards":[2,3]},{"prize":5,"cards":[13,13]}]},"laid":[12,null],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true,"lobby_seconds":null,"paused":false,"only_topic":null,"quiet_nights":true,"tidy":false,"invitations":true},"alone_since":1772705166.0,"clock":{"deadline":1772705218.0,"in_chat":true,"on_page":false,"pages":{},"excused":[],"page_starts":0,"extensions":0,"untimed":false,"page_only":false},"bumped_at":0.0,"switched_at":{},"later_keys":[],"called":[],"queue":[],"report":null,"bare":false,"seated_at":{},"kept_for":[],"promise":null,"offered":null,"accepted":null,"silenced_by":0}}', '{"format":3,"data":{"board":{"id":2,"due":1772705185.5,"thread":null,"message":3,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"stage":3,"version":5,"shown":true,"read_at":1772705181.05,"repost":false,"below":0,"heard":0,"moves":0,"moved_in":0,"awaiting":true,"guess_at":1772705198.0,"guessing":false,"no_guesses":false,"stuck":false,"warned":[],"calling":[],"resting":false,"written_at":1772705178.0},"letters":[],"last_id":2,"full_at":1772705183.5555553,"pages_full_at":0.0,"quiet_until":1772705179.0166667,"replied_last":false,"banished":false}}', 1772705218, NULL, 1772705185.5, 0, 1772705185, NULL, 0, 0, NULL, false, '{"format":3,"data":{"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null,"invitations":[],"lapsed":{},"unseen":{},"bot_removed":false}}');
INSERT INTO public.handovers VALUES (1, 7654321987, -1, 50);
INSERT INTO public.identities VALUES (1, 7000000001, 'gopnichky_bot');
INSERT INTO public.outcomes VALUES (1, 1003, 1, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 2, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 3, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 4, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 5, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 6, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 7, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 8, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 9, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 10, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 11, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 12, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 13, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 14, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 15, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 16, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 17, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 18, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 19, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 20, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 21, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 22, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 23, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 24, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 25, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 26, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 27, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 28, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 29, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 30, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 31, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 32, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 33, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 34, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 35, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 36, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 37, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 38, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 39, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 40, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 41, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 42, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 43, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 44, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 45, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 46, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 47, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 48, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 49, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 50, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 51, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 52, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 53, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 54, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, 1003, 55, false, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 1, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 2, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 3, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 4, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 5, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 6, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 7, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 8, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 9, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 10, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 11, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 12, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 13, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 14, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 15, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 16, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 17, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 18, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 19, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 20, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 21, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 22, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 23, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 24, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 25, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 26, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 27, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 28, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 29, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 30, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 31, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 32, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 33, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 34, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 35, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 36, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 37, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 38, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 39, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 40, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 41, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 42, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 43, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 44, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 45, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 46, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 47, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 48, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 49, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 50, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 51, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 52, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 53, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 54, true, 0, 0);
INSERT INTO public.outcomes VALUES (1, -1, 55, true, 0, 0);
INSERT INTO public.outcomes VALUES (5, 1038, 1, true, 0, 0);
INSERT INTO public.outcomes VALUES (5, 1039, 1, false, 0, 0);
INSERT INTO public.past_tables VALUES (1, 51, true, '{"format":3,"data":{"number":51,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":7654321987,"name":"Устим"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 52, true, '{"format":3,"data":{"number":52,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":7654321987,"name":"Устим"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 53, true, '{"format":3,"data":{"number":53,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":7654321987,"name":"Устим"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 54, true, '{"format":3,"data":{"number":54,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":7654321987,"name":"Устим"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 55, true, '{"format":3,"data":{"number":55,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":7654321987,"name":"Устим"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 1, true, '{"format":3,"data":{"number":1,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 2, true, '{"format":3,"data":{"number":2,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 3, true, '{"format":3,"data":{"number":3,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 4, true, '{"format":3,"data":{"number":4,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 5, true, '{"format":3,"data":{"number":5,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 6, true, '{"format":3,"data":{"number":6,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 7, true, '{"format":3,"data":{"number":7,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 8, true, '{"format":3,"data":{"number":8,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 9, true, '{"format":3,"data":{"number":9,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 10, true, '{"format":3,"data":{"number":10,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 11, true, '{"format":3,"data":{"number":11,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 12, true, '{"format":3,"data":{"number":12,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 13, true, '{"format":3,"data":{"number":13,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 14, true, '{"format":3,"data":{"number":14,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 15, true, '{"format":3,"data":{"number":15,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 16, true, '{"format":3,"data":{"number":16,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 17, true, '{"format":3,"data":{"number":17,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 18, true, '{"format":3,"data":{"number":18,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 19, true, '{"format":3,"data":{"number":19,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 20, true, '{"format":3,"data":{"number":20,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 21, true, '{"format":3,"data":{"number":21,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 22, true, '{"format":3,"data":{"number":22,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 23, true, '{"format":3,"data":{"number":23,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 24, true, '{"format":3,"data":{"number":24,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 25, true, '{"format":3,"data":{"number":25,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 26, true, '{"format":3,"data":{"number":26,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 27, true, '{"format":3,"data":{"number":27,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 28, true, '{"format":3,"data":{"number":28,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 29, true, '{"format":3,"data":{"number":29,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 30, true, '{"format":3,"data":{"number":30,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 31, true, '{"format":3,"data":{"number":31,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 32, true, '{"format":3,"data":{"number":32,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 33, true, '{"format":3,"data":{"number":33,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 34, true, '{"format":3,"data":{"number":34,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 35, true, '{"format":3,"data":{"number":35,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 36, true, '{"format":3,"data":{"number":36,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 37, true, '{"format":3,"data":{"number":37,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 38, true, '{"format":3,"data":{"number":38,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 39, true, '{"format":3,"data":{"number":39,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 40, true, '{"format":3,"data":{"number":40,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 41, true, '{"format":3,"data":{"number":41,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 42, true, '{"format":3,"data":{"number":42,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 43, true, '{"format":3,"data":{"number":43,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 44, true, '{"format":3,"data":{"number":44,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 45, true, '{"format":3,"data":{"number":45,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 46, true, '{"format":3,"data":{"number":46,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 47, true, '{"format":3,"data":{"number":47,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 48, true, '{"format":3,"data":{"number":48,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 49, true, '{"format":3,"data":{"number":49,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (1, 50, true, '{"format":3,"data":{"number":50,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":-1,"name":"Хтось"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772445600);
INSERT INTO public.past_tables VALUES (4, 1, false, '{"format":3,"data":{"number":1,"terms":{"stake":70,"mode":"blind","ace":1,"places":8,"games":1},"key":"f5b165224a58b791df6af1d8303e61cdc4bb86c3d1c427103c344c4189eb2f1e","seats":[{"player":{"id":1026,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null}],"entries":1,"game":null,"laid":[],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772704948);
INSERT INTO public.past_tables VALUES (4, 2, false, '{"format":3,"data":{"number":2,"terms":{"stake":40,"mode":"strategy","ace":1,"places":8,"games":1},"key":"8c2e0718822ce47ca8c74107e66cb0e4b2b3f4d58d82ca6386d2c96e760e819b","seats":[{"player":{"id":1027,"name":"Іван"},"entry":1,"word":"","missed":0,"rung":null}],"entries":1,"game":null,"laid":[],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"ending":null,"invited":false}}', 1772705077);
INSERT INTO public.past_tables VALUES (5, 1, true, '{"format":3,"data":{"number":1,"terms":{"stake":100,"mode":"strategy","ace":1,"places":8,"games":3},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":0,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[1,2]},{"prize":4,"cards":[3,7]},{"prize":3,"cards":[5,13]},{"prize":7,"cards":[8,6]},{"prize":6,"cards":[7,1]},{"prize":10,"cards":[6,11]},{"prize":2,"cards":[12,8]},{"prize":13,"cards":[13,10]},{"prize":12,"cards":[9,12]},{"prize":11,"cards":[11,5]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[10,9]},{"prize":1,"cards":[4,4]}]},"laid":[null,null],"laid_for":[],"challenged":null,"earlier":[],"later":["f6df37713ee21ae77db0601ab2f3219a85a53969267480c700251c461e683564","4db7bd61c7c673767d9169b687d981cd509d86b6a37ade6bf263bee63012f824"],"crowned":[],"hinted":false,"ending":"played","invited":false}}', 1772705138);
INSERT INTO public.rivalries VALUES (1, 1003, 7654321987, 55, 0, 55);
INSERT INTO public.rivalries VALUES (1, 7654321987, 1003, 55, 55, 0);
INSERT INTO public.rivalries VALUES (5, 1038, 1039, 1, 1, 0);
INSERT INTO public.rivalries VALUES (5, 1039, 1038, 1, 0, 1);
INSERT INTO public.seen_updates VALUES (1061, 1772445600);
INSERT INTO public.seen_updates VALUES (1062, 1772445604);
INSERT INTO public.seen_updates VALUES (1063, 1772445608);
INSERT INTO public.seen_updates VALUES (1065, 1772445612);
INSERT INTO public.seen_updates VALUES (1067, 1772445620);
INSERT INTO public.seen_updates VALUES (1068, 1772704828);
INSERT INTO public.seen_updates VALUES (1069, 1772704957);
INSERT INTO public.seen_updates VALUES (1070, 1772705086);
INSERT INTO public.seen_updates VALUES (1072, 1772705090);
INSERT INTO public.seen_updates VALUES (1074, 1772705090);
INSERT INTO public.seen_updates VALUES (1076, 1772705094);
INSERT INTO public.seen_updates VALUES (1078, 1772705094);
INSERT INTO public.seen_updates VALUES (1080, 1772705098);
INSERT INTO public.seen_updates VALUES (1082, 1772705098);
INSERT INTO public.seen_updates VALUES (1084, 1772705102);
INSERT INTO public.seen_updates VALUES (1086, 1772705102);
INSERT INTO public.seen_updates VALUES (1088, 1772705106);
INSERT INTO public.seen_updates VALUES (1090, 1772705106);
INSERT INTO public.seen_updates VALUES (1092, 1772705110);
INSERT INTO public.seen_updates VALUES (1094, 1772705110);
INSERT INTO public.seen_updates VALUES (1096, 1772705114);
INSERT INTO public.seen_updates VALUES (1098, 1772705114);
INSERT INTO public.seen_updates VALUES (1100, 1772705118);
INSERT INTO public.seen_updates VALUES (1102, 1772705118);
INSERT INTO public.seen_updates VALUES (1104, 1772705122);
INSERT INTO public.seen_updates VALUES (1106, 1772705122);
INSERT INTO public.seen_updates VALUES (1108, 1772705126);
INSERT INTO public.seen_updates VALUES (1110, 1772705126);
INSERT INTO public.seen_updates VALUES (1112, 1772705130);
INSERT INTO public.seen_updates VALUES (1114, 1772705130);
INSERT INTO public.seen_updates VALUES (1116, 1772705134);
INSERT INTO public.seen_updates VALUES (1118, 1772705134);
INSERT INTO public.seen_updates VALUES (1120, 1772705138);
INSERT INTO public.seen_updates VALUES (1122, 1772705138);
INSERT INTO public.seen_updates VALUES (1124, 1772705158);
INSERT INTO public.seen_updates VALUES (1126, 1772705158);
INSERT INTO public.seen_updates VALUES (1128, 1772705162);
INSERT INTO public.seen_updates VALUES (1130, 1772705162);
INSERT INTO public.seen_updates VALUES (1131, 1772705166);
INSERT INTO public.seen_updates VALUES (1133, 1772705170);
INSERT INTO public.seen_updates VALUES (1135, 1772705170);
INSERT INTO public.seen_updates VALUES (1137, 1772705174);
INSERT INTO public.seen_updates VALUES (1139, 1772705174);
INSERT INTO public.seen_updates VALUES (1141, 1772705178);
INSERT INTO public.seen_updates VALUES (1143, 1772705178);
INSERT INTO public.seen_updates VALUES (1145, 1772705185);
INSERT INTO public.seen_updates VALUES (1146, 1772705185);
INSERT INTO public.transfers VALUES (2, 2, 'mint', 'wallet:7654321987', 1000, 'opening', 'opening:7654321987', NULL, 1772445604, NULL);
INSERT INTO public.transfers VALUES (1, 1, 'mint', 'wallet:-1', 1000, 'opening', 'opening:-1', NULL, 1772445600, NULL);
INSERT INTO public.transfers VALUES (3, 4, 'mint', 'wallet:1026', 1000, 'opening', 'opening:1026', NULL, 1772704828, NULL);
INSERT INTO public.transfers VALUES (4, 4, 'wallet:1026', 'pot:1', 70, 'stake', 'stake:1:1', 1, 1772704828, NULL);
INSERT INTO public.transfers VALUES (5, 4, 'pot:1', 'wallet:1026', 70, 'refund', 'refund:1:1', 1, 1772704948, NULL);
INSERT INTO public.transfers VALUES (6, 4, 'mint', 'wallet:1027', 1000, 'opening', 'opening:1027', NULL, 1772704957, NULL);
INSERT INTO public.transfers VALUES (7, 4, 'wallet:1027', 'pot:2', 40, 'stake', 'stake:2:1', 2, 1772704957, NULL);
INSERT INTO public.transfers VALUES (8, 4, 'pot:2', 'wallet:1027', 40, 'refund', 'refund:2:1', 2, 1772705077, NULL);
INSERT INTO public.transfers VALUES (9, 5, 'mint', 'wallet:1038', 1000, 'opening', 'opening:1038', NULL, 1772705086, NULL);
INSERT INTO public.transfers VALUES (10, 5, 'wallet:1038', 'pot:1', 100, 'stake', 'stake:1:1', 1, 1772705086, NULL);
INSERT INTO public.transfers VALUES (11, 5, 'mint', 'wallet:1039', 1000, 'opening', 'opening:1039', NULL, 1772705090, NULL);
INSERT INTO public.transfers VALUES (12, 5, 'wallet:1039', 'pot:1', 100, 'stake', 'stake:1:2', 1, 1772705090, NULL);
INSERT INTO public.transfers VALUES (13, 6, 'mint', 'wallet:1050', 1000, 'opening', 'opening:1050', NULL, 1772705166, NULL);
INSERT INTO public.transfers VALUES (14, 6, 'wallet:1050', 'pot:1', 30, 'stake', 'stake:1:1', 1, 1772705166, NULL);
INSERT INTO public.transfers VALUES (15, 6, 'mint', 'wallet:1051', 1000, 'opening', 'opening:1051', NULL, 1772705170, NULL);
INSERT INTO public.transfers VALUES (16, 6, 'wallet:1051', 'pot:1', 30, 'stake', 'stake:1:2', 1, 1772705170, NULL);
INSERT INTO public.transfers VALUES (17, 4, 'mint', 'wallet:1029', 1000, 'opening', 'opening:1029', NULL, 1772705185, NULL);
INSERT INTO public.weeks VALUES (1, 739677, 7654321987, 10);
INSERT INTO public.weeks VALUES (1, 739677, 1003, 0);
INSERT INTO public.weeks VALUES (5, 739677, 1038, 1);
INSERT INTO public.weeks VALUES (5, 739677, 1039, 0);
SELECT pg_catalog.setval('public.groups_id_seq', 7, true);
SELECT pg_catalog.setval('public.transfers_id_seq', 17, true);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT a_transfer_happens_once UNIQUE (group_id, key);
ALTER TABLE ONLY public.absences
    ADD CONSTRAINT absences_pkey PRIMARY KEY (group_id, player, left_in);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (group_id, code);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY public.bans
    ADD CONSTRAINT bans_pkey PRIMARY KEY (group_id, player);
ALTER TABLE ONLY public.callees
    ADD CONSTRAINT callees_pkey PRIMARY KEY (group_id, player);
ALTER TABLE ONLY public.careers
    ADD CONSTRAINT careers_pkey PRIMARY KEY (group_id, player);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_chat_id_key UNIQUE (chat_id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.handovers
    ADD CONSTRAINT handovers_pkey PRIMARY KEY (group_id, player);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (group_id, player, number);
ALTER TABLE ONLY public.past_tables
    ADD CONSTRAINT past_tables_pkey PRIMARY KEY (group_id, number);
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rivalries
    ADD CONSTRAINT rivalries_pkey PRIMARY KEY (group_id, player, rival);
ALTER TABLE ONLY public.seen_updates
    ADD CONSTRAINT seen_updates_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT transfers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.weeks
    ADD CONSTRAINT weeks_pkey PRIMARY KEY (group_id, week, player);
CREATE INDEX ix_accounts_player ON public.accounts USING btree (player) WHERE (player IS NOT NULL);
CREATE INDEX ix_accounts_richest ON public.accounts USING btree (group_id, balance, player) WHERE (player IS NOT NULL);
CREATE INDEX ix_accounts_wallets ON public.accounts USING btree (group_id, player);
CREATE INDEX ix_callees_player ON public.callees USING btree (player);
CREATE INDEX ix_careers_player ON public.careers USING btree (player);
CREATE INDEX ix_careers_rated ON public.careers USING btree (group_id, rating, rated_on, player);
CREATE INDEX ix_groups_deadline ON public.groups USING btree (deadline) WHERE (deadline IS NOT NULL);
CREATE INDEX ix_groups_former_chat_id ON public.groups USING btree (former_chat_id) WHERE (former_chat_id IS NOT NULL);
CREATE INDEX ix_groups_think_at ON public.groups USING btree (think_at) WHERE (think_at IS NOT NULL);
CREATE INDEX ix_groups_write_at ON public.groups USING btree (write_at) WHERE (write_at IS NOT NULL);
CREATE INDEX ix_past_tables_lobbies ON public.past_tables USING btree (group_id, number) WHERE (NOT played);
CREATE INDEX ix_seen_updates_at ON public.seen_updates USING btree (at);
CREATE INDEX ix_transfers_in ON public.transfers USING btree (group_id, target, id);
CREATE INDEX ix_transfers_out ON public.transfers USING btree (group_id, source, id);
CREATE INDEX ix_weeks_best ON public.weeks USING btree (group_id, week, points, player);
CREATE TRIGGER fence BEFORE UPDATE ON public.groups FOR EACH ROW WHEN ((current_setting('application_name'::text) = 'gopnichky'::text)) EXECUTE FUNCTION public.fence_groups();
CREATE TRIGGER fence BEFORE INSERT ON public.seen_updates FOR EACH ROW WHEN ((current_setting('application_name'::text) = 'gopnichky'::text)) EXECUTE FUNCTION public.fence_seen_updates();
CREATE TRIGGER keep_history BEFORE DELETE OR TRUNCATE ON public.outcomes FOR EACH STATEMENT EXECUTE FUNCTION public.keep_history();
CREATE TRIGGER keep_history BEFORE DELETE OR TRUNCATE ON public.past_tables FOR EACH STATEMENT EXECUTE FUNCTION public.keep_history();
CREATE TRIGGER keep_history BEFORE DELETE OR TRUNCATE ON public.transfers FOR EACH STATEMENT EXECUTE FUNCTION public.keep_history();
CREATE TRIGGER move_chips AFTER INSERT ON public.transfers REFERENCING NEW TABLE AS moved FOR EACH STATEMENT EXECUTE FUNCTION public.move_all_chips();
CREATE TRIGGER only_forget BEFORE UPDATE ON public.outcomes FOR EACH ROW WHEN ((((NOT (new.group_id IS DISTINCT FROM old.group_id)) AND (NOT (new.number IS DISTINCT FROM old.number)) AND (NOT (new.won IS DISTINCT FROM old.won)) AND (NOT (new.stake IS DISTINCT FROM old.stake)) AND (NOT (new.payout IS DISTINCT FROM old.payout)) AND (new.player < 0)) IS NOT TRUE)) EXECUTE FUNCTION public.keep_history();
CREATE TRIGGER only_forget BEFORE UPDATE ON public.past_tables FOR EACH ROW WHEN ((((NOT (new.group_id IS DISTINCT FROM old.group_id)) AND (NOT (new.number IS DISTINCT FROM old.number)) AND (NOT (new.played IS DISTINCT FROM old.played)) AND (NOT (new.at IS DISTINCT FROM old.at)) AND (regexp_replace(new.document, '\{"id":-?[0-9]+,"name":"([^"\\]|\\.)*"\}'::text, ''::text, 'g'::text) = regexp_replace(old.document, '\{"id":-?[0-9]+,"name":"([^"\\]|\\.)*"\}'::text, ''::text, 'g'::text)) AND (new.document ~~ '%{"id":-%'::text)) IS NOT TRUE)) EXECUTE FUNCTION public.keep_history();
CREATE TRIGGER only_forget BEFORE UPDATE ON public.transfers FOR EACH ROW WHEN ((((NOT (new.id IS DISTINCT FROM old.id)) AND (NOT (new.group_id IS DISTINCT FROM old.group_id)) AND (NOT (new.amount IS DISTINCT FROM old.amount)) AND (NOT (new.reason IS DISTINCT FROM old.reason)) AND (NOT (new.game IS DISTINCT FROM old.game)) AND (NOT (new.at IS DISTINCT FROM old.at)) AND ((new.source = old.source) OR ((old.source ~~ 'wallet:%'::text) AND (new.source ~~ 'wallet:-%'::text))) AND ((new.target = old.target) OR ((old.target ~~ 'wallet:%'::text) AND (new.target ~~ 'wallet:-%'::text))) AND ((new.source <> old.source) OR (new.target <> old.target))) IS NOT TRUE)) EXECUTE FUNCTION public.keep_history();
ALTER TABLE ONLY public.absences
    ADD CONSTRAINT absences_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.bans
    ADD CONSTRAINT bans_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.callees
    ADD CONSTRAINT callees_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.careers
    ADD CONSTRAINT careers_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.handovers
    ADD CONSTRAINT handovers_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.outcomes
    ADD CONSTRAINT outcomes_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.past_tables
    ADD CONSTRAINT past_tables_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.rivalries
    ADD CONSTRAINT rivalries_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT transfers_group_id_source_fkey FOREIGN KEY (group_id, source) REFERENCES public.accounts(group_id, code);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT transfers_group_id_target_fkey FOREIGN KEY (group_id, target) REFERENCES public.accounts(group_id, code);
ALTER TABLE ONLY public.weeks
    ADD CONSTRAINT weeks_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
