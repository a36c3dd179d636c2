-- A trainee's record in format 1. Never edit it.
PRAGMA application_id = 1145389388;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (
            trainee TEXT NOT NULL,
            at REAL NOT NULL,
            run TEXT NOT NULL,
            drill TEXT NOT NULL,
            cell TEXT NOT NULL,
            correct INTEGER NOT NULL,
            seconds REAL NOT NULL
        );
INSERT INTO "answers" VALUES('Zoë',1.79821693604730963706e+09,'f427ffc8d1fe46d4baf8622c883519c4','totals','total:3:3',1,1.5);
INSERT INTO "answers" VALUES('Zoë',1800000000.0,'r2','tableau','banker:3:8',0,2.5);
CREATE TABLE auditions (trainee TEXT NOT NULL, at REAL NOT NULL, report TEXT NOT NULL);
INSERT INTO "auditions" VALUES('Zoë',1790000000.0,'{"trainee": "Zo\u00eb", "at": 1798216936.048688, "passed": true, "sections": [{"drill": "totals", "questions": 1, "seconds": 2.0, "pass_mark": 100, "title": "Totals", "right": 1, "mean_seconds": 1.5, "passed": true}], "missed": [], "too_slow": 0, "not_assessed": ["Handling of cards and chips", "Spoken calls", "Manner at the table"]}');
CREATE INDEX by_trainee ON answers (trainee);
COMMIT;
