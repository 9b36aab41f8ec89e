BEGIN TRANSACTION;
CREATE TABLE absences (
	group_id BIGINT NOT NULL, 
	player BIGINT NOT NULL, 
	left_in INTEGER NOT NULL, 
	back_in INTEGER, 
	PRIMARY KEY (group_id, player, left_in), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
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
INSERT INTO "accounts" VALUES(2,'pot:6',NULL,NULL,0);
INSERT INTO "accounts" VALUES(2,'mint',NULL,NULL,-3000);
INSERT INTO "accounts" VALUES(2,'wallet:1038',1038,'Оля',1600);
INSERT INTO "accounts" VALUES(2,'wallet:1039',1039,'Іван',700);
INSERT INTO "accounts" VALUES(2,'wallet:1040',1040,'Тарас',700);
INSERT INTO "accounts" VALUES(5,'pot:1',NULL,NULL,70);
INSERT INTO "accounts" VALUES(5,'mint',NULL,NULL,-1000);
INSERT INTO "accounts" VALUES(5,'wallet:1026',1026,'Оля',930);
INSERT INTO "accounts" VALUES(6,'pot:1',NULL,NULL,200);
INSERT INTO "accounts" VALUES(6,'mint',NULL,NULL,-2000);
INSERT INTO "accounts" VALUES(6,'wallet:1002',1002,'Оля',900);
INSERT INTO "accounts" VALUES(6,'wallet:1003',1003,'Іван',900);
INSERT INTO "accounts" VALUES(7,'pot:1',NULL,NULL,40);
INSERT INTO "accounts" VALUES(7,'mint',NULL,NULL,-2000);
INSERT INTO "accounts" VALUES(7,'wallet:1014',1014,'Оля',980);
INSERT INTO "accounts" VALUES(7,'wallet:1015',1015,'Іван',980);
INSERT INTO "accounts" VALUES(1,'mint',NULL,NULL,-1000);
INSERT INTO "accounts" VALUES(1,'wallet:1050',1050,'Оля',1000);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
CREATE TABLE alerts (
	kind TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (kind)
);
CREATE TABLE bans (
	group_id BIGINT NOT NULL, 
	player BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	until DOUBLE, 
	PRIMARY KEY (group_id, player), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "bans" VALUES(2,1040,'Тарас',NULL);
CREATE TABLE callees (
	group_id BIGINT NOT NULL, 
	player BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	willing BOOLEAN NOT NULL, 
	switched_at DOUBLE NOT NULL, 
	called_at DOUBLE NOT NULL, 
	ignored INTEGER NOT NULL, 
	PRIMARY KEY (group_id, player), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "callees" VALUES(5,1030,'Богдан',1,1773050524.0,1773050528.0,1);
CREATE TABLE careers (
	group_id BIGINT NOT NULL, 
	player BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	document TEXT NOT NULL, 
	rating INTEGER, 
	rated_on INTEGER NOT NULL, 
	PRIMARY KEY (group_id, player), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "careers" VALUES(1,1050,'Оля','{"format":2,"data":{"with_people":{"games":3,"wins":3,"streak":3,"best_streak":3},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":739677,"games_that_day":3,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":["first win","hat trick"],"climb":{"rung":1,"wins":0}}}',NULL,0);
INSERT INTO "careers" VALUES(1,1051,'Іван','{"format":2,"data":{"with_people":{"games":3,"wins":0,"streak":0,"best_streak":0},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":739677,"games_that_day":3,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":[],"climb":{"rung":1,"wins":0}}}',NULL,0);
INSERT INTO "careers" VALUES(2,1038,'Оля','{"format":2,"data":{"with_people":{"games":6,"wins":6,"streak":6,"best_streak":6},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":600,"best_gain":600,"day":739684,"games_that_day":6,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":["first win","hat trick"],"climb":{"rung":1,"wins":0}}}',NULL,0);
INSERT INTO "careers" VALUES(2,1039,'Іван','{"format":2,"data":{"with_people":{"games":6,"wins":0,"streak":0,"best_streak":0},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":-300,"best_gain":0,"day":739684,"games_that_day":6,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":["bargain"],"climb":{"rung":1,"wins":0}}}',NULL,0);
INSERT INTO "careers" VALUES(2,1040,'Тарас','{"format":2,"data":{"with_people":{"games":6,"wins":0,"streak":0,"best_streak":0},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":-300,"best_gain":0,"day":739684,"games_that_day":6,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":[],"climb":{"rung":1,"wins":0}}}',NULL,0);
INSERT INTO "careers" VALUES(4,1038,'Оля','{"format":2,"data":{"with_people":{"games":0,"wins":0,"streak":0,"best_streak":0},"with_bots":{"games":1,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":0,"games_that_day":0,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":[],"climb":{"rung":1,"wins":0}}}',NULL,0);
INSERT INTO "careers" VALUES(6,1002,'Оля','{"format":2,"data":{"with_people":{"games":1,"wins":1,"streak":1,"best_streak":1},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":739684,"games_that_day":1,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":["first win"],"climb":{"rung":1,"wins":0}}}',NULL,0);
INSERT INTO "careers" VALUES(6,1003,'Іван','{"format":2,"data":{"with_people":{"games":1,"wins":0,"streak":0,"best_streak":0},"with_bots":{"games":0,"wins":0,"streak":0,"best_streak":0},"net":0,"best_gain":0,"day":739684,"games_that_day":1,"rating":{"mu":25.0,"sigma":8.333333333333334,"games":0},"rated_on":0,"badges":[],"climb":{"rung":1,"wins":0}}}',NULL,0);
CREATE TABLE erasures (
	player BIGINT NOT NULL, 
	due DOUBLE NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "erasures" VALUES(1039,1773309684.0);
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
	leased_until DOUBLE NOT NULL, saved_at DOUBLE, next_up TEXT, counted INTEGER DEFAULT '0' NOT NULL, record_pot BIGINT DEFAULT '0' NOT NULL, crowned_in INTEGER, blocked BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT a_live_table_has_a_deadline CHECK ((live IS NULL) = (deadline IS NULL)), 
	UNIQUE (chat_id)
);
INSERT INTO "groups" VALUES(1,-1002000001049,NULL,'Корона',0,3,NULL,NULL,'{"format":2,"data":{"board":null,"letters":[{"id":1,"due":1773050628.0,"thread":null,"message":null,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"body":{"asker":{"id":1050,"name":"Оля"},"subject":"balance","number":null,"other":null,"kind":"question"},"reply_to":1,"picture":false,"lasting":false,"meek":false}],"last_id":1,"full_at":0.0,"pages_full_at":0.0,"quiet_until":0.0,"replied_last":false,"banished":false,"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":{"week":739677,"champions":[{"id":1050,"name":"Оля"}],"points":3},"leader":null,"parting":null}}',NULL,NULL,1773050628.0,0.0,1773050628.0,NULL,3,0,739684,0);
INSERT INTO "groups" VALUES(2,-1002000001037,NULL,'Тиждень',0,6,NULL,NULL,'{"format":2,"data":{"board":null,"letters":[],"last_id":5,"full_at":1773050471.3888888,"pages_full_at":0.0,"quiet_until":1773050469.0166667,"replied_last":true,"banished":false,"offers":{"gifts":[{"key":"-1002000001037:5","giver":1038,"chips":40,"receivers":[{"id":1039,"name":"Іван"},{"id":1040,"name":"Тарас"}],"at":1773050464.0}],"bonuses":{},"paused":{}},"crowning":null,"leader":1038,"parting":{"tag":"ac7edb97","thread":null,"root":null,"at":1773050456.0}}}',NULL,NULL,NULL,0.0,1773050468.0,NULL,6,900,739684,0);
INSERT INTO "groups" VALUES(3,1039,NULL,'',0,0,NULL,NULL,'{"format":2,"data":{"board":null,"letters":[],"last_id":3,"full_at":1773050487.3888888,"pages_full_at":1773050490.7777777,"quiet_until":1773050485.0166667,"replied_last":true,"banished":false,"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null}}',NULL,NULL,NULL,0.0,1773050484.0,NULL,0,0,NULL,0);
INSERT INTO "groups" VALUES(4,1038,NULL,'',0,2,NULL,'{"format":2,"data":{"table":{"number":2,"terms":{"stake":0,"mode":"strategy","ace":1,"places":8,"games":1},"key":"7bd5d47e446fcec2a3d811736110e5781bcccea696762e6116c6e9c92d99bf35","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":null,"entry":2,"word":"","missed":0,"rung":1}],"entries":2,"game":{"players":2,"ace":1,"prize":2,"rounds":[]},"laid":[null,8],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true,"lobby_seconds":null,"paused":false,"only_topic":null,"quiet_nights":true,"tidy":false},"alone_since":1773050520.0,"bumped_at":0.0,"switched_at":{},"later_keys":[],"called":[],"extensions":0,"queue":[],"report":null,"untimed":true,"bare":false,"pages":{},"paged":false,"excused":[]}}','{"format":2,"data":{"board":{"id":7,"due":null,"thread":null,"message":6,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"stage":1,"version":0,"shown":true,"read_at":0.0,"repost":false,"below":0,"moves":0,"warned":[],"calling":[],"resting":false,"written_at":1773050520.0},"letters":[],"last_id":7,"full_at":1773050523.3888888,"pages_full_at":0.0,"quiet_until":1773050521.0166667,"replied_last":false,"banished":false,"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null}}',1773136920.0,NULL,NULL,0.0,1773050520.0,NULL,1,0,NULL,0);
INSERT INTO "groups" VALUES(5,-1002000001025,NULL,'Лобі',0,1,NULL,'{"format":2,"data":{"table":{"number":1,"terms":{"stake":70,"mode":"blind","ace":1,"places":8,"games":1},"key":"8c2e0718822ce47ca8c74107e66cb0e4b2b3f4d58d82ca6386d2c96e760e819b","seats":[{"player":{"id":1026,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null}],"entries":1,"game":null,"laid":[],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true,"lobby_seconds":null,"paused":false,"only_topic":null,"quiet_nights":true,"tidy":false},"alone_since":1773050528.0,"bumped_at":0.0,"switched_at":{},"later_keys":[],"called":[{"id":1030,"name":"Богдан"}],"extensions":1,"queue":[],"report":null,"untimed":false,"bare":false,"pages":{},"paged":false,"excused":[]}}','{"format":2,"data":{"board":{"id":2,"due":null,"thread":null,"message":4,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"stage":0,"version":1,"shown":true,"read_at":0.0,"repost":false,"below":0,"moves":0,"warned":[],"calling":[],"resting":false,"written_at":1773050532.5},"letters":[],"last_id":2,"full_at":1773050535.8888888,"pages_full_at":0.0,"quiet_until":1773050533.5166667,"replied_last":false,"banished":false,"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null}}',1773050948.0,NULL,NULL,0.0,1773050532.5,NULL,0,0,NULL,0);
INSERT INTO "groups" VALUES(6,-1002000001001,NULL,'Турнір',0,2,NULL,'{"format":2,"data":{"table":{"number":2,"terms":{"stake":100,"mode":"blind","ace":1,"places":8,"games":3},"key":"85c924c3597164c4a6058a00581a22b22de50472433d2e44fed8b6b8357e44cd","seats":[{"player":{"id":1002,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":0,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":3,"rounds":[{"prize":12,"cards":[5,9]},{"prize":1,"cards":[13,8]},{"prize":13,"cards":[10,7]}]},"laid":[3,null],"laid_for":[],"challenged":null,"earlier":[[48,42]],"later":["f6df37713ee21ae77db0601ab2f3219a85a53969267480c700251c461e683564"],"crowned":[],"hinted":false,"resigned":false},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true,"lobby_seconds":null,"paused":false,"only_topic":null,"quiet_nights":true,"tidy":false},"alone_since":1773050532.0,"bumped_at":0.0,"switched_at":{},"later_keys":["3129903ac1d45597a242fdf11f8f2b1a39f3c3e693114351dcbed407e3e6b605"],"called":[],"extensions":0,"queue":[{"id":1004,"name":"Тарас"}],"report":{"ratings":{},"rivalry":[1,0],"news":[{"topic":"badge","seat":0,"number":0,"badges":["first win"]}],"climb":null},"untimed":false,"bare":false,"pages":{},"paged":false,"excused":[]}}','{"format":2,"data":{"board":{"id":3,"due":1773050628.5,"thread":null,"message":4,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"stage":4,"version":8,"shown":true,"read_at":1773050619.05,"repost":false,"below":0,"moves":0,"warned":[],"calling":[],"resting":false,"written_at":1773050620.5},"letters":[],"last_id":3,"full_at":1773050623.8888888,"pages_full_at":0.0,"quiet_until":1773050621.5166667,"replied_last":false,"banished":false,"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":{"tag":"68e4d75d","thread":null,"root":null,"at":1773050588.0}}}',1773050631.0,NULL,1773050628.5,0.0,1773050628.0,NULL,1,0,739684,0);
INSERT INTO "groups" VALUES(7,-1002000001013,NULL,'Сторінка',0,1,NULL,'{"format":2,"data":{"table":{"number":1,"terms":{"stake":20,"mode":"strategy","ace":1,"places":8,"games":1},"key":"b99e8306dda748a61e029a8a3f415b024a146cf0d98a98e1cf999661f967bdaf","seats":[{"player":{"id":1014,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":{"id":1015,"name":"Іван"},"entry":2,"word":"","missed":0,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":5,"rounds":[{"prize":2,"cards":[5,9]}]},"laid":[13,null],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false},"rules":{"stake":50,"highest_stake":null,"mode":"blind","ace":1,"blind_seconds":null,"strategy_seconds":null,"pictures":true,"lobby_seconds":null,"paused":false,"only_topic":null,"quiet_nights":true,"tidy":false},"alone_since":1773050620.0,"bumped_at":0.0,"switched_at":{},"later_keys":[],"called":[],"extensions":0,"queue":[],"report":null,"untimed":false,"bare":false,"pages":{"1":1773050628.0,"2":1773050628.0},"paged":true,"excused":[]}}','{"format":2,"data":{"board":{"id":2,"due":1773050628.0,"thread":null,"message":3,"detour":false,"failures":0,"retry_at":0.0,"doubts":0,"root":null,"crowning":null,"unlinked":false,"stage":2,"version":3,"shown":false,"read_at":0.0,"repost":false,"below":0,"moves":0,"warned":[],"calling":[],"resting":true,"written_at":1773050624.0},"letters":[],"last_id":2,"full_at":1773050630.7777777,"pages_full_at":0.0,"quiet_until":1773050626.0333333,"replied_last":false,"banished":false,"offers":{"gifts":[],"bonuses":{},"paused":{}},"crowning":null,"leader":null,"parting":null}}',1773050670.5,NULL,1773050644.0,0.0,1773050628.0,NULL,0,0,NULL,0);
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
INSERT INTO "outcomes" VALUES(1,1050,1,1,0,0);
INSERT INTO "outcomes" VALUES(1,1051,1,0,0,0);
INSERT INTO "outcomes" VALUES(1,1050,2,1,0,0);
INSERT INTO "outcomes" VALUES(1,1051,2,0,0,0);
INSERT INTO "outcomes" VALUES(1,1050,3,1,0,0);
INSERT INTO "outcomes" VALUES(1,1051,3,0,0,0);
INSERT INTO "outcomes" VALUES(2,1038,1,1,0,0);
INSERT INTO "outcomes" VALUES(2,1039,1,0,0,0);
INSERT INTO "outcomes" VALUES(2,1040,1,0,0,0);
INSERT INTO "outcomes" VALUES(2,1038,2,1,0,0);
INSERT INTO "outcomes" VALUES(2,1039,2,0,0,0);
INSERT INTO "outcomes" VALUES(2,1040,2,0,0,0);
INSERT INTO "outcomes" VALUES(2,1038,3,1,0,0);
INSERT INTO "outcomes" VALUES(2,1039,3,0,0,0);
INSERT INTO "outcomes" VALUES(2,1040,3,0,0,0);
INSERT INTO "outcomes" VALUES(2,1038,4,1,0,0);
INSERT INTO "outcomes" VALUES(2,1039,4,0,0,0);
INSERT INTO "outcomes" VALUES(2,1040,4,0,0,0);
INSERT INTO "outcomes" VALUES(2,1038,5,1,0,0);
INSERT INTO "outcomes" VALUES(2,1039,5,0,0,0);
INSERT INTO "outcomes" VALUES(2,1040,5,0,0,0);
INSERT INTO "outcomes" VALUES(2,1038,6,1,300,900);
INSERT INTO "outcomes" VALUES(2,1039,6,0,300,0);
INSERT INTO "outcomes" VALUES(2,1040,6,0,300,0);
INSERT INTO "outcomes" VALUES(4,1038,1,0,0,0);
INSERT INTO "outcomes" VALUES(6,1002,1,1,0,0);
INSERT INTO "outcomes" VALUES(6,1003,1,0,0,0);
CREATE TABLE past_tables (
	group_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	played BOOLEAN NOT NULL, 
	document TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (group_id, number), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "past_tables" VALUES(1,1,1,'{"format":2,"data":{"number":1,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":1050,"name":"Оля"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1051,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1772445600.0);
INSERT INTO "past_tables" VALUES(1,2,1,'{"format":2,"data":{"number":2,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":1050,"name":"Оля"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1051,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1772445600.0);
INSERT INTO "past_tables" VALUES(1,3,1,'{"format":2,"data":{"number":3,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":1050,"name":"Оля"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1051,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[[1,0],[1,1],[2,0],[2,1],[3,0],[3,1],[4,0],[4,1],[5,0],[5,1],[6,0],[6,1],[7,0],[7,1],[8,0],[8,1],[9,0],[9,1],[10,0],[10,1],[11,0],[11,1],[12,0],[12,1],[13,0],[13,1]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1772445600.0);
INSERT INTO "past_tables" VALUES(2,1,1,'{"format":2,"data":{"number":1,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000003","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null},{"player":{"id":1040,"name":"Тарас"},"entry":3,"word":"","missed":2,"rung":null}],"entries":3,"game":{"players":3,"ace":1,"prize":null,"rounds":[{"prize":2,"cards":[5,13,8]},{"prize":1,"cards":[11,6,10]},{"prize":3,"cards":[9,12,11]},{"prize":13,"cards":[2,4,3]},{"prize":7,"cards":[1,10,1]},{"prize":10,"cards":[13,5,9]},{"prize":11,"cards":[7,2,4]},{"prize":6,"cards":[12,8,6]},{"prize":8,"cards":[6,1,12]},{"prize":5,"cards":[3,11,5]},{"prize":9,"cards":[4,3,7]},{"prize":4,"cards":[8,7,2]},{"prize":12,"cards":[10,9,13]}]},"laid":[null,null,null],"laid_for":[[1,0],[1,1],[1,2],[2,0],[2,1],[2,2],[3,0],[3,1],[3,2],[4,0],[4,1],[4,2],[5,0],[5,1],[5,2],[6,0],[6,1],[6,2],[7,0],[7,1],[7,2],[8,0],[8,1],[8,2],[9,0],[9,1],[9,2],[10,0],[10,1],[10,2],[11,0],[11,1],[11,2],[12,0],[12,1],[12,2],[13,0],[13,1],[13,2]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1773050400.0);
INSERT INTO "past_tables" VALUES(2,2,1,'{"format":2,"data":{"number":2,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000003","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null},{"player":{"id":1040,"name":"Тарас"},"entry":3,"word":"","missed":2,"rung":null}],"entries":3,"game":{"players":3,"ace":1,"prize":null,"rounds":[{"prize":2,"cards":[5,13,8]},{"prize":1,"cards":[11,6,10]},{"prize":3,"cards":[9,12,11]},{"prize":13,"cards":[2,4,3]},{"prize":7,"cards":[1,10,1]},{"prize":10,"cards":[13,5,9]},{"prize":11,"cards":[7,2,4]},{"prize":6,"cards":[12,8,6]},{"prize":8,"cards":[6,1,12]},{"prize":5,"cards":[3,11,5]},{"prize":9,"cards":[4,3,7]},{"prize":4,"cards":[8,7,2]},{"prize":12,"cards":[10,9,13]}]},"laid":[null,null,null],"laid_for":[[1,0],[1,1],[1,2],[2,0],[2,1],[2,2],[3,0],[3,1],[3,2],[4,0],[4,1],[4,2],[5,0],[5,1],[5,2],[6,0],[6,1],[6,2],[7,0],[7,1],[7,2],[8,0],[8,1],[8,2],[9,0],[9,1],[9,2],[10,0],[10,1],[10,2],[11,0],[11,1],[11,2],[12,0],[12,1],[12,2],[13,0],[13,1],[13,2]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1773050400.0);
INSERT INTO "past_tables" VALUES(2,3,1,'{"format":2,"data":{"number":3,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000003","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null},{"player":{"id":1040,"name":"Тарас"},"entry":3,"word":"","missed":2,"rung":null}],"entries":3,"game":{"players":3,"ace":1,"prize":null,"rounds":[{"prize":2,"cards":[5,13,8]},{"prize":1,"cards":[11,6,10]},{"prize":3,"cards":[9,12,11]},{"prize":13,"cards":[2,4,3]},{"prize":7,"cards":[1,10,1]},{"prize":10,"cards":[13,5,9]},{"prize":11,"cards":[7,2,4]},{"prize":6,"cards":[12,8,6]},{"prize":8,"cards":[6,1,12]},{"prize":5,"cards":[3,11,5]},{"prize":9,"cards":[4,3,7]},{"prize":4,"cards":[8,7,2]},{"prize":12,"cards":[10,9,13]}]},"laid":[null,null,null],"laid_for":[[1,0],[1,1],[1,2],[2,0],[2,1],[2,2],[3,0],[3,1],[3,2],[4,0],[4,1],[4,2],[5,0],[5,1],[5,2],[6,0],[6,1],[6,2],[7,0],[7,1],[7,2],[8,0],[8,1],[8,2],[9,0],[9,1],[9,2],[10,0],[10,1],[10,2],[11,0],[11,1],[11,2],[12,0],[12,1],[12,2],[13,0],[13,1],[13,2]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1773050400.0);
INSERT INTO "past_tables" VALUES(2,4,1,'{"format":2,"data":{"number":4,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000003","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null},{"player":{"id":1040,"name":"Тарас"},"entry":3,"word":"","missed":2,"rung":null}],"entries":3,"game":{"players":3,"ace":1,"prize":null,"rounds":[{"prize":2,"cards":[5,13,8]},{"prize":1,"cards":[11,6,10]},{"prize":3,"cards":[9,12,11]},{"prize":13,"cards":[2,4,3]},{"prize":7,"cards":[1,10,1]},{"prize":10,"cards":[13,5,9]},{"prize":11,"cards":[7,2,4]},{"prize":6,"cards":[12,8,6]},{"prize":8,"cards":[6,1,12]},{"prize":5,"cards":[3,11,5]},{"prize":9,"cards":[4,3,7]},{"prize":4,"cards":[8,7,2]},{"prize":12,"cards":[10,9,13]}]},"laid":[null,null,null],"laid_for":[[1,0],[1,1],[1,2],[2,0],[2,1],[2,2],[3,0],[3,1],[3,2],[4,0],[4,1],[4,2],[5,0],[5,1],[5,2],[6,0],[6,1],[6,2],[7,0],[7,1],[7,2],[8,0],[8,1],[8,2],[9,0],[9,1],[9,2],[10,0],[10,1],[10,2],[11,0],[11,1],[11,2],[12,0],[12,1],[12,2],[13,0],[13,1],[13,2]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1773050400.0);
INSERT INTO "past_tables" VALUES(2,5,1,'{"format":2,"data":{"number":5,"terms":{"stake":0,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000003","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":2,"rung":null},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":2,"rung":null},{"player":{"id":1040,"name":"Тарас"},"entry":3,"word":"","missed":2,"rung":null}],"entries":3,"game":{"players":3,"ace":1,"prize":null,"rounds":[{"prize":2,"cards":[5,13,8]},{"prize":1,"cards":[11,6,10]},{"prize":3,"cards":[9,12,11]},{"prize":13,"cards":[2,4,3]},{"prize":7,"cards":[1,10,1]},{"prize":10,"cards":[13,5,9]},{"prize":11,"cards":[7,2,4]},{"prize":6,"cards":[12,8,6]},{"prize":8,"cards":[6,1,12]},{"prize":5,"cards":[3,11,5]},{"prize":9,"cards":[4,3,7]},{"prize":4,"cards":[8,7,2]},{"prize":12,"cards":[10,9,13]}]},"laid":[null,null,null],"laid_for":[[1,0],[1,1],[1,2],[2,0],[2,1],[2,2],[3,0],[3,1],[3,2],[4,0],[4,1],[4,2],[5,0],[5,1],[5,2],[6,0],[6,1],[6,2],[7,0],[7,1],[7,2],[8,0],[8,1],[8,2],[9,0],[9,1],[9,2],[10,0],[10,1],[10,2],[11,0],[11,1],[11,2],[12,0],[12,1],[12,2],[13,0],[13,1],[13,2]],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1773050400.0);
INSERT INTO "past_tables" VALUES(2,6,1,'{"format":2,"data":{"number":6,"terms":{"stake":300,"mode":"blind","ace":1,"places":8,"games":1},"key":"0000000000000000000000000000000000000000000000000000000000000003","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":{"id":1039,"name":"Іван"},"entry":2,"word":"","missed":0,"rung":null},{"player":{"id":1040,"name":"Тарас"},"entry":3,"word":"","missed":0,"rung":null}],"entries":3,"game":{"players":3,"ace":1,"prize":null,"rounds":[{"prize":2,"cards":[5,13,8]},{"prize":1,"cards":[11,6,10]},{"prize":3,"cards":[9,12,11]},{"prize":13,"cards":[2,4,3]},{"prize":7,"cards":[1,10,1]},{"prize":10,"cards":[13,5,9]},{"prize":11,"cards":[7,2,4]},{"prize":6,"cards":[12,8,6]},{"prize":8,"cards":[6,1,12]},{"prize":5,"cards":[3,11,5]},{"prize":9,"cards":[4,3,7]},{"prize":4,"cards":[8,7,2]},{"prize":12,"cards":[10,9,13]}]},"laid":[null,null,null],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":false}}',1773050456.0);
INSERT INTO "past_tables" VALUES(4,1,1,'{"format":2,"data":{"number":1,"terms":{"stake":0,"mode":"strategy","ace":1,"places":8,"games":1},"key":"f5b165224a58b791df6af1d8303e61cdc4bb86c3d1c427103c344c4189eb2f1e","seats":[{"player":{"id":1038,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":null,"entry":2,"word":"","missed":0,"rung":1}],"entries":2,"game":{"players":2,"ace":1,"prize":1,"rounds":[{"prize":10,"cards":[1,13]},{"prize":13,"cards":[3,12]}]},"laid":[null,3],"laid_for":[],"challenged":null,"earlier":[],"later":[],"crowned":[],"hinted":false,"resigned":true}}',1773050512.0);
INSERT INTO "past_tables" VALUES(6,1,1,'{"format":2,"data":{"number":1,"terms":{"stake":100,"mode":"blind","ace":1,"places":8,"games":3},"key":"0000000000000000000000000000000000000000000000000000000000000002","seats":[{"player":{"id":1002,"name":"Оля"},"entry":1,"word":"","missed":0,"rung":null},{"player":{"id":1003,"name":"Іван"},"entry":2,"word":"","missed":0,"rung":null}],"entries":2,"game":{"players":2,"ace":1,"prize":null,"rounds":[{"prize":5,"cards":[11,13]},{"prize":4,"cards":[5,9]},{"prize":3,"cards":[3,6]},{"prize":7,"cards":[8,8]},{"prize":6,"cards":[9,4]},{"prize":10,"cards":[7,2]},{"prize":2,"cards":[4,7]},{"prize":13,"cards":[13,5]},{"prize":12,"cards":[6,1]},{"prize":11,"cards":[10,10]},{"prize":8,"cards":[2,3]},{"prize":9,"cards":[1,11]},{"prize":1,"cards":[12,12]}]},"laid":[null,null],"laid_for":[],"challenged":null,"earlier":[],"later":["3dd4009946ba3b8b04d533d723c166fa90fdff0ef116869c4af946b618187741","f6df37713ee21ae77db0601ab2f3219a85a53969267480c700251c461e683564"],"crowned":[],"hinted":false,"resigned":false}}',1773050588.0);
CREATE TABLE pauses (
	id INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE rivalries (
	group_id BIGINT NOT NULL, 
	player BIGINT NOT NULL, 
	rival BIGINT NOT NULL, 
	games INTEGER NOT NULL, 
	ahead INTEGER NOT NULL, 
	behind INTEGER NOT NULL, 
	PRIMARY KEY (group_id, player, rival), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "rivalries" VALUES(1,1050,1051,3,3,0);
INSERT INTO "rivalries" VALUES(1,1051,1050,3,0,3);
INSERT INTO "rivalries" VALUES(2,1038,1039,6,6,0);
INSERT INTO "rivalries" VALUES(2,1038,1040,6,6,0);
INSERT INTO "rivalries" VALUES(2,1039,1038,6,0,6);
INSERT INTO "rivalries" VALUES(2,1039,1040,6,6,0);
INSERT INTO "rivalries" VALUES(2,1040,1038,6,0,6);
INSERT INTO "rivalries" VALUES(2,1040,1039,6,0,6);
INSERT INTO "rivalries" VALUES(6,1002,1003,1,1,0);
INSERT INTO "rivalries" VALUES(6,1003,1002,1,0,1);
CREATE TABLE seen_updates (
	id BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "seen_updates" VALUES(1061,1773050400.0);
INSERT INTO "seen_updates" VALUES(1063,1773050404.0);
INSERT INTO "seen_updates" VALUES(1065,1773050404.0);
INSERT INTO "seen_updates" VALUES(1067,1773050404.0);
INSERT INTO "seen_updates" VALUES(1069,1773050408.0);
INSERT INTO "seen_updates" VALUES(1071,1773050408.0);
INSERT INTO "seen_updates" VALUES(1073,1773050408.0);
INSERT INTO "seen_updates" VALUES(1075,1773050412.0);
INSERT INTO "seen_updates" VALUES(1077,1773050412.0);
INSERT INTO "seen_updates" VALUES(1079,1773050412.0);
INSERT INTO "seen_updates" VALUES(1081,1773050416.0);
INSERT INTO "seen_updates" VALUES(1083,1773050416.0);
INSERT INTO "seen_updates" VALUES(1085,1773050416.0);
INSERT INTO "seen_updates" VALUES(1087,1773050420.0);
INSERT INTO "seen_updates" VALUES(1089,1773050420.0);
INSERT INTO "seen_updates" VALUES(1091,1773050420.0);
INSERT INTO "seen_updates" VALUES(1093,1773050424.0);
INSERT INTO "seen_updates" VALUES(1095,1773050424.0);
INSERT INTO "seen_updates" VALUES(1097,1773050424.0);
INSERT INTO "seen_updates" VALUES(1099,1773050428.0);
INSERT INTO "seen_updates" VALUES(1101,1773050428.0);
INSERT INTO "seen_updates" VALUES(1103,1773050428.0);
INSERT INTO "seen_updates" VALUES(1105,1773050432.0);
INSERT INTO "seen_updates" VALUES(1107,1773050432.0);
INSERT INTO "seen_updates" VALUES(1109,1773050432.0);
INSERT INTO "seen_updates" VALUES(1111,1773050436.0);
INSERT INTO "seen_updates" VALUES(1113,1773050436.0);
INSERT INTO "seen_updates" VALUES(1115,1773050436.0);
INSERT INTO "seen_updates" VALUES(1117,1773050440.0);
INSERT INTO "seen_updates" VALUES(1119,1773050440.0);
INSERT INTO "seen_updates" VALUES(1121,1773050440.0);
INSERT INTO "seen_updates" VALUES(1123,1773050444.0);
INSERT INTO "seen_updates" VALUES(1125,1773050444.0);
INSERT INTO "seen_updates" VALUES(1127,1773050444.0);
INSERT INTO "seen_updates" VALUES(1129,1773050448.0);
INSERT INTO "seen_updates" VALUES(1131,1773050448.0);
INSERT INTO "seen_updates" VALUES(1133,1773050448.0);
INSERT INTO "seen_updates" VALUES(1135,1773050452.0);
INSERT INTO "seen_updates" VALUES(1137,1773050452.0);
INSERT INTO "seen_updates" VALUES(1139,1773050452.0);
INSERT INTO "seen_updates" VALUES(1141,1773050456.0);
INSERT INTO "seen_updates" VALUES(1143,1773050456.0);
INSERT INTO "seen_updates" VALUES(1145,1773050456.0);
INSERT INTO "seen_updates" VALUES(1146,1773050464.0);
INSERT INTO "seen_updates" VALUES(1147,1773050468.0);
INSERT INTO "seen_updates" VALUES(1148,1773050472.0);
INSERT INTO "seen_updates" VALUES(1150,1773050476.0);
INSERT INTO "seen_updates" VALUES(1152,1773050484.0);
INSERT INTO "seen_updates" VALUES(1153,1773050492.0);
INSERT INTO "seen_updates" VALUES(1155,1773050496.0);
INSERT INTO "seen_updates" VALUES(1157,1773050500.0);
INSERT INTO "seen_updates" VALUES(1159,1773050504.0);
INSERT INTO "seen_updates" VALUES(1161,1773050512.0);
INSERT INTO "seen_updates" VALUES(1162,1773050520.0);
INSERT INTO "seen_updates" VALUES(1163,1773050524.0);
INSERT INTO "seen_updates" VALUES(1164,1773050528.0);
INSERT INTO "seen_updates" VALUES(1166,1773050532.0);
INSERT INTO "seen_updates" VALUES(1167,1773050532.0);
INSERT INTO "seen_updates" VALUES(1169,1773050536.0);
INSERT INTO "seen_updates" VALUES(1171,1773050536.0);
INSERT INTO "seen_updates" VALUES(1173,1773050540.0);
INSERT INTO "seen_updates" VALUES(1175,1773050540.0);
INSERT INTO "seen_updates" VALUES(1177,1773050544.0);
INSERT INTO "seen_updates" VALUES(1179,1773050544.0);
INSERT INTO "seen_updates" VALUES(1181,1773050548.0);
INSERT INTO "seen_updates" VALUES(1183,1773050548.0);
INSERT INTO "seen_updates" VALUES(1185,1773050552.0);
INSERT INTO "seen_updates" VALUES(1187,1773050552.0);
INSERT INTO "seen_updates" VALUES(1189,1773050556.0);
INSERT INTO "seen_updates" VALUES(1191,1773050556.0);
INSERT INTO "seen_updates" VALUES(1193,1773050560.0);
INSERT INTO "seen_updates" VALUES(1195,1773050560.0);
INSERT INTO "seen_updates" VALUES(1197,1773050564.0);
INSERT INTO "seen_updates" VALUES(1199,1773050564.0);
INSERT INTO "seen_updates" VALUES(1201,1773050568.0);
INSERT INTO "seen_updates" VALUES(1203,1773050568.0);
INSERT INTO "seen_updates" VALUES(1205,1773050572.0);
INSERT INTO "seen_updates" VALUES(1207,1773050572.0);
INSERT INTO "seen_updates" VALUES(1209,1773050576.0);
INSERT INTO "seen_updates" VALUES(1211,1773050576.0);
INSERT INTO "seen_updates" VALUES(1213,1773050580.0);
INSERT INTO "seen_updates" VALUES(1215,1773050580.0);
INSERT INTO "seen_updates" VALUES(1217,1773050584.0);
INSERT INTO "seen_updates" VALUES(1219,1773050584.0);
INSERT INTO "seen_updates" VALUES(1221,1773050588.0);
INSERT INTO "seen_updates" VALUES(1223,1773050588.0);
INSERT INTO "seen_updates" VALUES(1225,1773050608.0);
INSERT INTO "seen_updates" VALUES(1227,1773050608.0);
INSERT INTO "seen_updates" VALUES(1229,1773050612.0);
INSERT INTO "seen_updates" VALUES(1231,1773050612.0);
INSERT INTO "seen_updates" VALUES(1233,1773050616.0);
INSERT INTO "seen_updates" VALUES(1235,1773050616.0);
INSERT INTO "seen_updates" VALUES(1237,1773050620.0);
INSERT INTO "seen_updates" VALUES(1238,1773050620.0);
INSERT INTO "seen_updates" VALUES(1240,1773050624.0);
INSERT INTO "seen_updates" VALUES(1242,1773050624.0);
INSERT INTO "seen_updates" VALUES(1244,1773050628.0);
INSERT INTO "seen_updates" VALUES(1245,1773050628.0);
CREATE TABLE transfers (
	id INTEGER NOT NULL, 
	group_id BIGINT NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	game INTEGER, 
	at DOUBLE NOT NULL, note TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(group_id, source) REFERENCES accounts (group_id, code), 
	FOREIGN KEY(group_id, target) REFERENCES accounts (group_id, code), 
	CONSTRAINT a_transfer_happens_once UNIQUE (group_id, "key"), 
	CONSTRAINT whole_chips CHECK (amount > 0 AND amount = CAST(amount AS BIGINT)), 
	CONSTRAINT two_accounts CHECK (source <> target)
);
INSERT INTO "transfers" VALUES(1,2,'mint','wallet:1038',1000,'opening','opening:1038',NULL,1773050400.0,NULL);
INSERT INTO "transfers" VALUES(2,2,'wallet:1038','pot:6',300,'stake','stake:6:1',6,1773050400.0,NULL);
INSERT INTO "transfers" VALUES(3,2,'mint','wallet:1039',1000,'opening','opening:1039',NULL,1773050404.0,NULL);
INSERT INTO "transfers" VALUES(4,2,'wallet:1039','pot:6',300,'stake','stake:6:2',6,1773050404.0,NULL);
INSERT INTO "transfers" VALUES(5,2,'mint','wallet:1040',1000,'opening','opening:1040',NULL,1773050404.0,NULL);
INSERT INTO "transfers" VALUES(6,2,'wallet:1040','pot:6',300,'stake','stake:6:3',6,1773050404.0,NULL);
INSERT INTO "transfers" VALUES(7,2,'pot:6','wallet:1038',900,'payout','payout:6:1',6,1773050456.0,NULL);
INSERT INTO "transfers" VALUES(8,5,'mint','wallet:1026',1000,'opening','opening:1026',NULL,1773050528.0,NULL);
INSERT INTO "transfers" VALUES(9,5,'wallet:1026','pot:1',70,'stake','stake:1:1',1,1773050528.0,NULL);
INSERT INTO "transfers" VALUES(10,6,'mint','wallet:1002',1000,'opening','opening:1002',NULL,1773050532.0,NULL);
INSERT INTO "transfers" VALUES(11,6,'wallet:1002','pot:1',100,'stake','stake:1:1',1,1773050532.0,NULL);
INSERT INTO "transfers" VALUES(12,6,'mint','wallet:1003',1000,'opening','opening:1003',NULL,1773050536.0,NULL);
INSERT INTO "transfers" VALUES(13,6,'wallet:1003','pot:1',100,'stake','stake:1:2',1,1773050536.0,NULL);
INSERT INTO "transfers" VALUES(14,7,'mint','wallet:1014',1000,'opening','opening:1014',NULL,1773050620.0,NULL);
INSERT INTO "transfers" VALUES(15,7,'wallet:1014','pot:1',20,'stake','stake:1:1',1,1773050620.0,NULL);
INSERT INTO "transfers" VALUES(16,7,'mint','wallet:1015',1000,'opening','opening:1015',NULL,1773050624.0,NULL);
INSERT INTO "transfers" VALUES(17,7,'wallet:1015','pot:1',20,'stake','stake:1:2',1,1773050624.0,NULL);
INSERT INTO "transfers" VALUES(18,1,'mint','wallet:1050',1000,'opening','opening:1050',NULL,1773050628.0,NULL);
CREATE TABLE weeks (
	group_id BIGINT NOT NULL, 
	week INTEGER NOT NULL, 
	player BIGINT NOT NULL, 
	points INTEGER NOT NULL, 
	PRIMARY KEY (group_id, week, player), 
	FOREIGN KEY(group_id) REFERENCES groups (id)
);
INSERT INTO "weeks" VALUES(1,739677,1050,3);
INSERT INTO "weeks" VALUES(1,739677,1051,0);
INSERT INTO "weeks" VALUES(2,739684,1038,12);
INSERT INTO "weeks" VALUES(2,739684,1039,6);
INSERT INTO "weeks" VALUES(2,739684,1040,0);
INSERT INTO "weeks" VALUES(6,739684,1002,1);
INSERT INTO "weeks" VALUES(6,739684,1003,0);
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
CREATE TRIGGER transfers_no_delete BEFORE delete ON transfers BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER past_tables_no_delete BEFORE delete ON past_tables BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER outcomes_no_delete BEFORE delete ON outcomes BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE INDEX ix_accounts_richest ON accounts (group_id, balance, player) WHERE player IS NOT NULL;
CREATE INDEX ix_careers_rated ON careers (group_id, rating, rated_on, player);
CREATE INDEX ix_weeks_best ON weeks (group_id, week, points, player);
CREATE TRIGGER transfers_no_update BEFORE UPDATE ON transfers WHEN (NEW.id IS OLD.id AND NEW.group_id IS OLD.group_id AND NEW.amount IS OLD.amount AND NEW.reason IS OLD.reason AND NEW.game IS OLD.game AND NEW.at IS OLD.at AND (NEW.source = OLD.source OR OLD.source LIKE 'wallet:%' AND NEW.source LIKE 'wallet:-%') AND (NEW.target = OLD.target OR OLD.target LIKE 'wallet:%' AND NEW.target LIKE 'wallet:-%') AND (NEW.source <> OLD.source OR NEW.target <> OLD.target)) IS NOT TRUE BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER outcomes_no_update BEFORE UPDATE ON outcomes WHEN (NEW.group_id IS OLD.group_id AND NEW.number IS OLD.number AND NEW.won IS OLD.won AND NEW.stake IS OLD.stake AND NEW.payout IS OLD.payout AND NEW.player < 0) IS NOT TRUE BEGIN SELECT RAISE(ABORT, 'history is final'); END;
CREATE TRIGGER past_tables_no_update BEFORE UPDATE ON past_tables WHEN (NEW.group_id IS OLD.group_id AND NEW.number IS OLD.number AND NEW.played IS OLD.played AND NEW.at IS OLD.at AND iif(json_valid(NEW.document), json_remove(NEW.document, '$.data.challenged', '$.data.crowned', '$.data.seats[0].player', '$.data.seats[1].player', '$.data.seats[2].player', '$.data.seats[3].player', '$.data.seats[4].player', '$.data.seats[5].player', '$.data.seats[6].player', '$.data.seats[7].player'), '') = iif(json_valid(OLD.document), json_remove(OLD.document, '$.data.challenged', '$.data.crowned', '$.data.seats[0].player', '$.data.seats[1].player', '$.data.seats[2].player', '$.data.seats[3].player', '$.data.seats[4].player', '$.data.seats[5].player', '$.data.seats[6].player', '$.data.seats[7].player'), '') AND NEW.document LIKE '%{"id":-%') IS NOT TRUE BEGIN SELECT RAISE(ABORT, 'history is final'); END;
COMMIT;
