BEGIN TRANSACTION;
CREATE TABLE accounts (
	group_id BIGINT NOT NULL, 
	code TEXT NOT NULL, 
	player BIGINT, 
	name TEXT, 
	balance BIGINT NOT NULL, 
	PRIMARY KEY (group_id, code), 
	CONSTRAINT no_overdraft CHECK (balance >= 0 OR code = 'mint'), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "accounts" VALUES(1,'mint',NULL,NULL,-3200);
INSERT INTO "accounts" VALUES(1,'wallet:1002',1002,'Оля',1550);
INSERT INTO "accounts" VALUES(1,'wallet:1003',1003,'Іван',100);
INSERT INTO "accounts" VALUES(1,'wallet:1004',1004,'Тарас',950);
INSERT INTO "accounts" VALUES(2,'mint',NULL,NULL,-3000);
INSERT INTO "accounts" VALUES(2,'wallet:1014',1014,'Оля',900);
INSERT INTO "accounts" VALUES(2,'wallet:1015',1015,'Іван',900);
INSERT INTO "accounts" VALUES(2,'wallet:1016',1016,'Тарас',900);
INSERT INTO "accounts" VALUES(3,'mint',NULL,NULL,-3000);
INSERT INTO "accounts" VALUES(3,'wallet:1026',1026,'Оля',930);
INSERT INTO "accounts" VALUES(3,'wallet:1027',1027,'Іван',930);
INSERT INTO "accounts" VALUES(3,'wallet:1028',1028,'Тарас',1000);
INSERT INTO "accounts" VALUES(4,'mint',NULL,NULL,-3000);
INSERT INTO "accounts" VALUES(4,'wallet:1038',1038,'Оля',1023);
INSERT INTO "accounts" VALUES(4,'wallet:1039',1039,'Іван',970);
INSERT INTO "accounts" VALUES(4,'wallet:1040',1040,'Тарас',1007);
INSERT INTO "accounts" VALUES(1,'pot:1',NULL,NULL,0);
INSERT INTO "accounts" VALUES(1,'pot:2',NULL,NULL,0);
INSERT INTO "accounts" VALUES(2,'pot:1',NULL,NULL,300);
INSERT INTO "accounts" VALUES(4,'pot:1',NULL,NULL,0);
INSERT INTO "accounts" VALUES(3,'pot:1',NULL,NULL,140);
INSERT INTO "accounts" VALUES(1,'pot:3',NULL,NULL,600);
INSERT INTO "accounts" VALUES(4,'pot:2',NULL,NULL,0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE groups (
	id INTEGER NOT NULL, 
	chat_id BIGINT, 
	former_chat_id BIGINT, 
	title TEXT NOT NULL, 
	greeted BOOLEAN NOT NULL, 
	tables_opened INTEGER NOT NULL, 
	house_rules TEXT, 
	live TEXT, 
	outbox TEXT, 
	deadline DOUBLE, 
	think_at DOUBLE, 
	write_at DOUBLE, 
	leased_until DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT a_live_table_has_a_deadline CHECK ((live IS NULL) = (deadline IS NULL)), 
	UNIQUE (chat_id)
);
INSERT INTO "groups" VALUES(1,-1002000001001,NULL,'Наосліп',0,3,NULL,'{"format":1,"data":{"table":{"number":3,"terms":{"stake":200,"mode":"blind","ace":1},"key":"b99e8306dda748a61e029a8a3f415b024a146cf0d98a98e1cf999661f967bdaf","seats":[{"player":{"id":1002,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":0},{"player":{"id":1004,"name":"Тарас"},"entry":3,"word":"","missed":0}],"entries":3,"game":{"players":3,"ace":1,"prize":12,"rounds":[{"prize":5,"cards":[13,11,1]},{"prize":9,"cards":[6,1,13]},{"prize":13,"cards":[5,3,10]},{"prize":7,"cards":[4,12,7]}]},"laid":[7,null,null]},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true},"alone_since":1772445858.0,"bumped_at":0.0}}','{"format":1,"data":{"board":{"id":11,"due":1772445882.5,"thread":null,"message":20,"detour":false,"failures":0,"retry_at":0.0,"stage":5,"version":13,"shown":true,"read_at":1772445881.05,"repost":false},"letters":[],"last_id":11,"full_at":1772445882.333333,"pages_full_at":0.0,"quiet_until":1772445879.0166667}}',1772445893.0,NULL,1772445882.5,0.0);
INSERT INTO "groups" VALUES(2,-1002000001013,NULL,'Стратегія',0,1,'{"format":1,"data":{"stake":100,"highest_stake":null,"mode":"strategy","ace":14,"blind_seconds":null,"strategy_seconds":120,"pictures":true}}','{"format":1,"data":{"table":{"number":1,"terms":{"stake":100,"mode":"strategy","ace":14},"key":"7bd5d47e446fcec2a3d811736110e5781bcccea696762e6116c6e9c92d99bf35","seats":[{"player":{"id":1014,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":{"id":1015,"name":"Іван"},"entry":2,"word":"кіт","missed":0},{"player":{"id":1016,"name":"Тарас"},"entry":3,"word":"","missed":0}],"entries":3,"game":{"players":3,"ace":14,"prize":7,"rounds":[{"prize":6,"cards":[2,3,4]},{"prize":4,"cards":[5,1,10]}]},"laid":[13,null,7]},"rules":{"stake":100,"highest_stake":null,"mode":"strategy","ace":14,"blind_seconds":null,"strategy_seconds":120,"pictures":true},"alone_since":1772445758.0,"bumped_at":0.0}}','{"format":1,"data":{"board":{"id":11,"due":1772445882.5,"thread":null,"message":13,"detour":false,"failures":0,"retry_at":0.0,"stage":3,"version":8,"shown":true,"read_at":1772445781.05,"repost":false},"letters":[],"last_id":11,"full_at":1772445782.333333,"pages_full_at":1772445734.7777777,"quiet_until":1772445779.0166667}}',1772445898.0,NULL,1772445882.5,0.0);
INSERT INTO "groups" VALUES(3,-1002000001025,NULL,'Лобі',0,1,NULL,'{"format":1,"data":{"table":{"number":1,"terms":{"stake":70,"mode":"blind","ace":1},"key":"3129903ac1d45597a242fdf11f8f2b1a39f3c3e693114351dcbed407e3e6b605","seats":[{"player":{"id":1026,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":{"id":1027,"name":"Іван"},"entry":2,"word":"","missed":0}],"entries":2,"game":null,"laid":[]},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true},"alone_since":1772445854.0,"bumped_at":0.0}}','{"format":1,"data":{"board":{"id":4,"due":null,"thread":null,"message":8,"detour":false,"failures":0,"retry_at":0.0,"stage":0,"version":1,"shown":true,"read_at":0.0,"repost":false},"letters":[],"last_id":4,"full_at":1772445861.8888888,"pages_full_at":0.0,"quiet_until":1772445859.5166667}}',1772445974.0,NULL,NULL,0.0);
INSERT INTO "groups" VALUES(4,-1002000001037,NULL,'Пошта',0,2,NULL,NULL,'{"format":1,"data":{"board":null,"letters":[{"id":7,"due":1772445882.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"body":{"screen":{"text":"💸 <a href=\"tg://user?id=1040\">Тарас</a> отримує 7 фішок. Пригощає Оля, у гаманці лишається 1 023.","keyboard":[],"chart":null},"asker":{"id":1038,"name":"Оля"},"kind":"reply"},"reply_to":12,"picture":false},{"id":8,"due":1772445882.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"body":{"screen":{"text":"📊 <b>Оля</b>: статистика\n\n1 партія, 1 перемога (100%)\nПідсумок усіх партій: +30\nНайбільший виграш: 60 фішок\nПеремог поспіль: 1, рекорд — 1","keyboard":[],"chart":{"balances":[1000,1030,1023],"first_day":"2026-03-02","last_day":"2026-03-02"}},"asker":{"id":1038,"name":"Оля"},"kind":"reply"},"reply_to":13,"picture":true},{"id":9,"due":1772445882.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"body":{"table":{"number":2,"terms":{"stake":30,"mode":"blind","ace":1},"key":"df0e7337420c13f8f5d40f6ce079d1b987376f07bcb81287fdc8c0388fe881c3","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0}],"entries":1,"game":null,"laid":[]},"ending":"cancelled","kind":"farewell"},"reply_to":null,"picture":false},{"id":10,"due":1772445882.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"body":{"screen":{"text":"Стіл скасовано. Ставки повернуто.","keyboard":[],"chart":null},"asker":{"id":1038,"name":"Оля"},"kind":"reply"},"reply_to":14,"picture":false}],"last_id":10,"full_at":1772445840.2222214,"pages_full_at":0.0,"quiet_until":1772445831.0722215}}',NULL,NULL,1772445882.0,0.0);
INSERT INTO "groups" VALUES(5,1002,NULL,'',0,1,NULL,'{"format":1,"data":{"table":{"number":1,"terms":{"stake":0,"mode":"strategy","ace":1},"key":"85c924c3597164c4a6058a00581a22b22de50472433d2e44fed8b6b8357e44cd","seats":[{"player":{"id":1002,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":null,"entry":2,"word":"","missed":0}],"entries":2,"game":{"players":2,"ace":1,"prize":12,"rounds":[]},"laid":[null,11]},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true},"alone_since":1772445850.0,"bumped_at":0.0}}','{"format":1,"data":{"board":{"id":2,"due":null,"thread":null,"message":2,"detour":false,"failures":0,"retry_at":0.0,"stage":1,"version":0,"shown":true,"read_at":0.0,"repost":false},"letters":[],"last_id":2,"full_at":1772445853.3888888,"pages_full_at":0.0,"quiet_until":1772445851.0166667}}',1772445930.0,NULL,NULL,0.0);
CREATE TABLE outcomes (
	group_id BIGINT NOT NULL, 
	player BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	won BOOLEAN NOT NULL, 
	stake BIGINT NOT NULL, 
	payout BIGINT NOT NULL, 
	PRIMARY KEY (group_id, player, number), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "outcomes" VALUES(1,1002,1,1,900,1800);
INSERT INTO "outcomes" VALUES(1,1003,1,0,900,0);
INSERT INTO "outcomes" VALUES(4,1038,1,1,30,60);
INSERT INTO "outcomes" VALUES(4,1039,1,0,30,0);
CREATE TABLE past_tables (
	group_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	played BOOLEAN NOT NULL, 
	document TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (group_id, number), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "past_tables" VALUES(1,1,1,'{"format":1,"data":{"number":1,"terms":{"stake":900,"mode":"blind","ace":1},"key":"0574cbef3713f046ddbf68ea9e1caf97a7c9413e6d886017e43ab24deb6408f9","seats":[{"player":{"id":1002,"name":"Оля"},"entry":1,"word":"","missed":0},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":0}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":8,"cards":[12,9]},{"prize":7,"cards":[6,12]},{"prize":2,"cards":[7,13]},{"prize":6,"cards":[2,4]},{"prize":13,"cards":[3,7]},{"prize":11,"cards":[9,3]},{"prize":4,"cards":[1,11]},{"prize":1,"cards":[5,10]},{"prize":10,"cards":[11,8]},{"prize":12,"cards":[8,6]},{"prize":5,"cards":[13,5]},{"prize":3,"cards":[10,2]},{"prize":9,"cards":[4,1]}]},"laid":[null,null]}}',1772445704.0);
INSERT INTO "past_tables" VALUES(1,2,0,'{"format":1,"data":{"number":2,"terms":{"stake":5,"mode":"blind","ace":1},"key":"f5b165224a58b791df6af1d8303e61cdc4bb86c3d1c427103c344c4189eb2f1e","seats":[{"player":{"id":1004,"name":"Тарас"},"entry":1,"word":"","missed":0}],"entries":1,"game":null,"laid":[]}}',1772445724.0);
INSERT INTO "past_tables" VALUES(4,1,1,'{"format":1,"data":{"number":1,"terms":{"stake":30,"mode":"blind","ace":1},"key":"8c2e0718822ce47ca8c74107e66cb0e4b2b3f4d58d82ca6386d2c96e760e819b","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":2},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":2}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":11,"cards":[6,3]},{"prize":5,"cards":[11,9]},{"prize":3,"cards":[1,2]},{"prize":9,"cards":[4,7]},{"prize":8,"cards":[3,11]},{"prize":13,"cards":[2,4]},{"prize":12,"cards":[13,10]},{"prize":1,"cards":[9,8]},{"prize":2,"cards":[5,12]},{"prize":7,"cards":[7,5]},{"prize":10,"cards":[12,13]},{"prize":6,"cards":[8,1]},{"prize":4,"cards":[10,6]}]},"laid":[null,null]}}',1.77244582354999947546e+09);
INSERT INTO "past_tables" VALUES(4,2,0,'{"format":1,"data":{"number":2,"terms":{"stake":30,"mode":"blind","ace":1},"key":"df0e7337420c13f8f5d40f6ce079d1b987376f07bcb81287fdc8c0388fe881c3","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0}],"entries":1,"game":null,"laid":[]}}',1772445882.0);
CREATE TABLE seen_updates (
	id BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "seen_updates" VALUES(1049,1772445600.0);
INSERT INTO "seen_updates" VALUES(1050,1772445604.0);
INSERT INTO "seen_updates" VALUES(1051,1772445608.0);
INSERT INTO "seen_updates" VALUES(1052,1772445612.0);
INSERT INTO "seen_updates" VALUES(1053,1772445616.0);
INSERT INTO "seen_updates" VALUES(1054,1772445620.0);
INSERT INTO "seen_updates" VALUES(1055,1772445624.0);
INSERT INTO "seen_updates" VALUES(1056,1772445628.0);
INSERT INTO "seen_updates" VALUES(1057,1772445632.0);
INSERT INTO "seen_updates" VALUES(1058,1772445636.0);
INSERT INTO "seen_updates" VALUES(1059,1772445640.0);
INSERT INTO "seen_updates" VALUES(1060,1772445644.0);
INSERT INTO "seen_updates" VALUES(1061,1772445648.0);
INSERT INTO "seen_updates" VALUES(1063,1772445652.0);
INSERT INTO "seen_updates" VALUES(1065,1772445652.0);
INSERT INTO "seen_updates" VALUES(1067,1772445656.0);
INSERT INTO "seen_updates" VALUES(1069,1772445656.0);
INSERT INTO "seen_updates" VALUES(1071,1772445660.0);
INSERT INTO "seen_updates" VALUES(1073,1772445660.0);
INSERT INTO "seen_updates" VALUES(1075,1772445664.0);
INSERT INTO "seen_updates" VALUES(1077,1772445664.0);
INSERT INTO "seen_updates" VALUES(1079,1772445668.0);
INSERT INTO "seen_updates" VALUES(1081,1772445668.0);
INSERT INTO "seen_updates" VALUES(1083,1772445672.0);
INSERT INTO "seen_updates" VALUES(1085,1772445672.0);
INSERT INTO "seen_updates" VALUES(1087,1772445676.0);
INSERT INTO "seen_updates" VALUES(1089,1772445676.0);
INSERT INTO "seen_updates" VALUES(1091,1772445680.0);
INSERT INTO "seen_updates" VALUES(1093,1772445680.0);
INSERT INTO "seen_updates" VALUES(1095,1772445684.0);
INSERT INTO "seen_updates" VALUES(1097,1772445684.0);
INSERT INTO "seen_updates" VALUES(1099,1772445688.0);
INSERT INTO "seen_updates" VALUES(1101,1772445688.0);
INSERT INTO "seen_updates" VALUES(1103,1772445692.0);
INSERT INTO "seen_updates" VALUES(1105,1772445692.0);
INSERT INTO "seen_updates" VALUES(1107,1772445696.0);
INSERT INTO "seen_updates" VALUES(1109,1772445696.0);
INSERT INTO "seen_updates" VALUES(1111,1772445700.0);
INSERT INTO "seen_updates" VALUES(1113,1772445700.0);
INSERT INTO "seen_updates" VALUES(1115,1772445704.0);
INSERT INTO "seen_updates" VALUES(1117,1772445704.0);
INSERT INTO "seen_updates" VALUES(1118,1772445712.0);
INSERT INTO "seen_updates" VALUES(1119,1772445716.0);
INSERT INTO "seen_updates" VALUES(1120,1772445720.0);
INSERT INTO "seen_updates" VALUES(1122,1772445724.0);
INSERT INTO "seen_updates" VALUES(1123,1772445724.0);
INSERT INTO "seen_updates" VALUES(1125,1772445728.0);
INSERT INTO "seen_updates" VALUES(1127,1772445728.0);
INSERT INTO "seen_updates" VALUES(1129,1772445728.0);
INSERT INTO "seen_updates" VALUES(1131,1772445728.0);
INSERT INTO "seen_updates" VALUES(1132,1772445758.0);
INSERT INTO "seen_updates" VALUES(1134,1772445762.0);
INSERT INTO "seen_updates" VALUES(1136,1772445762.0);
INSERT INTO "seen_updates" VALUES(1137,1772445762.0);
INSERT INTO "seen_updates" VALUES(1139,1772445766.0);
INSERT INTO "seen_updates" VALUES(1141,1772445774.0);
INSERT INTO "seen_updates" VALUES(1143,1772445774.0);
INSERT INTO "seen_updates" VALUES(1145,1772445774.0);
INSERT INTO "seen_updates" VALUES(1147,1772445778.0);
INSERT INTO "seen_updates" VALUES(1149,1772445778.0);
INSERT INTO "seen_updates" VALUES(1151,1772445778.0);
INSERT INTO "seen_updates" VALUES(1152,1772445782.0);
INSERT INTO "seen_updates" VALUES(1154,1772445786.0);
INSERT INTO "seen_updates" VALUES(1156,1772445786.0);
INSERT INTO "seen_updates" VALUES(1158,1772445790.0);
INSERT INTO "seen_updates" VALUES(1160,1772445790.0);
INSERT INTO "seen_updates" VALUES(1161,1772445850.0);
INSERT INTO "seen_updates" VALUES(1162,1772445854.0);
INSERT INTO "seen_updates" VALUES(1164,1772445858.0);
INSERT INTO "seen_updates" VALUES(1165,1772445858.0);
INSERT INTO "seen_updates" VALUES(1167,1772445862.0);
INSERT INTO "seen_updates" VALUES(1169,1772445862.0);
INSERT INTO "seen_updates" VALUES(1171,1772445862.0);
INSERT INTO "seen_updates" VALUES(1173,1772445866.0);
INSERT INTO "seen_updates" VALUES(1175,1772445866.0);
INSERT INTO "seen_updates" VALUES(1177,1772445866.0);
INSERT INTO "seen_updates" VALUES(1179,1772445870.0);
INSERT INTO "seen_updates" VALUES(1181,1772445870.0);
INSERT INTO "seen_updates" VALUES(1183,1772445870.0);
INSERT INTO "seen_updates" VALUES(1185,1772445874.0);
INSERT INTO "seen_updates" VALUES(1187,1772445874.0);
INSERT INTO "seen_updates" VALUES(1189,1772445874.0);
INSERT INTO "seen_updates" VALUES(1191,1772445878.0);
INSERT INTO "seen_updates" VALUES(1193,1772445878.0);
INSERT INTO "seen_updates" VALUES(1195,1772445878.0);
INSERT INTO "seen_updates" VALUES(1197,1772445882.0);
INSERT INTO "seen_updates" VALUES(1199,1772445882.0);
INSERT INTO "seen_updates" VALUES(1201,1772445882.0);
INSERT INTO "seen_updates" VALUES(1202,1772445882.0);
INSERT INTO "seen_updates" VALUES(1203,1772445882.0);
INSERT INTO "seen_updates" VALUES(1205,1772445882.0);
INSERT INTO "seen_updates" VALUES(1206,1772445882.0);
CREATE TABLE transfers (
	id INTEGER NOT NULL, 
	group_id BIGINT NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	game INTEGER, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(group_id, source) REFERENCES accounts (group_id, code), 
	FOREIGN KEY(group_id, target) REFERENCES accounts (group_id, code), 
	CONSTRAINT a_transfer_happens_once UNIQUE (group_id, "key"), 
	CONSTRAINT whole_chips CHECK (amount > 0 AND amount = CAST(amount AS BIGINT)), 
	CONSTRAINT two_accounts CHECK (source <> target)
);
INSERT INTO "transfers" VALUES(1,1,'mint','wallet:1002',1000,'opening','opening:1002',NULL,1772445600.0);
INSERT INTO "transfers" VALUES(2,1,'mint','wallet:1003',1000,'opening','opening:1003',NULL,1772445604.0);
INSERT INTO "transfers" VALUES(3,1,'mint','wallet:1004',1000,'opening','opening:1004',NULL,1772445608.0);
INSERT INTO "transfers" VALUES(4,2,'mint','wallet:1014',1000,'opening','opening:1014',NULL,1772445612.0);
INSERT INTO "transfers" VALUES(5,2,'mint','wallet:1015',1000,'opening','opening:1015',NULL,1772445616.0);
INSERT INTO "transfers" VALUES(6,2,'mint','wallet:1016',1000,'opening','opening:1016',NULL,1772445620.0);
INSERT INTO "transfers" VALUES(7,3,'mint','wallet:1026',1000,'opening','opening:1026',NULL,1772445624.0);
INSERT INTO "transfers" VALUES(8,3,'mint','wallet:1027',1000,'opening','opening:1027',NULL,1772445628.0);
INSERT INTO "transfers" VALUES(9,3,'mint','wallet:1028',1000,'opening','opening:1028',NULL,1772445632.0);
INSERT INTO "transfers" VALUES(10,4,'mint','wallet:1038',1000,'opening','opening:1038',NULL,1772445636.0);
INSERT INTO "transfers" VALUES(11,4,'mint','wallet:1039',1000,'opening','opening:1039',NULL,1772445640.0);
INSERT INTO "transfers" VALUES(12,4,'mint','wallet:1040',1000,'opening','opening:1040',NULL,1772445644.0);
INSERT INTO "transfers" VALUES(13,1,'wallet:1002','pot:1',900,'stake','stake:1:1',1,1772445648.0);
INSERT INTO "transfers" VALUES(14,1,'wallet:1003','pot:1',900,'stake','stake:1:2',1,1772445652.0);
INSERT INTO "transfers" VALUES(15,1,'pot:1','wallet:1002',1800,'payout','payout:1:1',1,1772445704.0);
INSERT INTO "transfers" VALUES(16,1,'wallet:1002','wallet:1004',150,'gift','gift:-1002000001001:12',NULL,1772445712.0);
INSERT INTO "transfers" VALUES(17,1,'mint','wallet:1003',200,'bonus','bonus:1003:2026-03-02',NULL,1772445716.0);
INSERT INTO "transfers" VALUES(18,1,'wallet:1004','pot:2',5,'stake','stake:2:1',2,1772445720.0);
INSERT INTO "transfers" VALUES(19,1,'pot:2','wallet:1004',5,'refund','refund:2:1',2,1772445724.0);
INSERT INTO "transfers" VALUES(20,2,'wallet:1014','pot:1',100,'stake','stake:1:1',1,1772445758.0);
INSERT INTO "transfers" VALUES(21,2,'wallet:1015','pot:1',100,'stake','stake:1:2',1,1772445762.0);
INSERT INTO "transfers" VALUES(22,2,'wallet:1016','pot:1',100,'stake','stake:1:3',1,1772445762.0);
INSERT INTO "transfers" VALUES(23,4,'wallet:1038','pot:1',30,'stake','stake:1:1',1,1772445782.0);
INSERT INTO "transfers" VALUES(24,4,'wallet:1039','pot:1',30,'stake','stake:1:2',1,1772445786.0);
INSERT INTO "transfers" VALUES(25,4,'pot:1','wallet:1038',60,'payout','payout:1:1',1,1.77244582354999947546e+09);
INSERT INTO "transfers" VALUES(26,3,'wallet:1026','pot:1',70,'stake','stake:1:1',1,1772445854.0);
INSERT INTO "transfers" VALUES(27,3,'wallet:1027','pot:1',70,'stake','stake:1:2',1,1772445858.0);
INSERT INTO "transfers" VALUES(28,1,'wallet:1002','pot:3',200,'stake','stake:3:1',3,1772445858.0);
INSERT INTO "transfers" VALUES(29,1,'wallet:1003','pot:3',200,'stake','stake:3:2',3,1772445862.0);
INSERT INTO "transfers" VALUES(30,1,'wallet:1004','pot:3',200,'stake','stake:3:3',3,1772445862.0);
INSERT INTO "transfers" VALUES(31,4,'wallet:1038','wallet:1040',7,'gift','gift:-1002000001037:12',NULL,1772445882.0);
INSERT INTO "transfers" VALUES(32,4,'wallet:1038','pot:2',30,'stake','stake:2:1',2,1772445882.0);
INSERT INTO "transfers" VALUES(33,4,'pot:2','wallet:1038',30,'refund','refund:2:1',2,1772445882.0);
CREATE INDEX ix_groups_former_chat_id ON groups (former_chat_id) WHERE former_chat_id IS NOT NULL;
CREATE INDEX ix_groups_deadline ON groups (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX ix_groups_think_at ON groups (think_at) WHERE think_at IS NOT NULL;
CREATE INDEX ix_groups_write_at ON groups (write_at) WHERE write_at IS NOT NULL;
CREATE INDEX ix_accounts_wallets ON accounts (group_id, player);
CREATE INDEX ix_accounts_player ON accounts (player) WHERE player IS NOT NULL;
CREATE INDEX ix_transfers_out ON transfers (group_id, source, id);
CREATE INDEX ix_transfers_in ON transfers (group_id, target, id);
CREATE INDEX ix_seen_updates_at ON seen_updates (at);
CREATE TRIGGER move_chips AFTER INSERT ON transfers BEGIN 
    UPDATE accounts SET balance = balance - NEW.amount
        WHERE group_id = NEW.group_id AND code = NEW.source;
    UPDATE accounts SET balance = balance + NEW.amount
        WHERE group_id = NEW.group_id AND code = NEW.target;
 END;
CREATE TRIGGER transfers_no_update BEFORE update ON transfers BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER transfers_no_delete BEFORE delete ON transfers BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER past_tables_no_update BEFORE update ON past_tables BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER past_tables_no_delete BEFORE delete ON past_tables BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER outcomes_no_update BEFORE update ON outcomes BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER outcomes_no_delete BEFORE delete ON outcomes BEGIN SELECT RAISE(ABORT, 'history is final'); END;
COMMIT;
