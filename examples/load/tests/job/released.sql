-- What the loader of commit 7bd1236 wrote in three runs. in/b.csv changed after the first.
BEGIN TRANSACTION;
CREATE TABLE fileselect_receipts (
                table_name TEXT COLLATE NOCASE, receipt TEXT, PRIMARY KEY (table_name, receipt));
INSERT INTO "fileselect_receipts" VALUES('my "table"','7:1700000000000000000::./in/a.csv');
INSERT INTO "fileselect_receipts" VALUES('my "table"','5:1700000000000000000::./in/b.csv');
INSERT INTO "fileselect_receipts" VALUES('my "table"','0:1700000000000000000::./in/empty.csv');
INSERT INTO "fileselect_receipts" VALUES('my "table"','5:1700000100000000000::./in/b.csv');
INSERT INTO "fileselect_receipts" VALUES('my "table"','5:1700000000000000000::./eu/x.csv');
INSERT INTO "fileselect_receipts" VALUES('my "table"','5:1700000000000000000::./us/x.csv');
CREATE TABLE "my ""table""" ("id" TEXT, "file_name" TEXT);
INSERT INTO "my ""table""" VALUES('1','a.csv');
INSERT INTO "my ""table""" VALUES('2','a.csv');
INSERT INTO "my ""table""" VALUES('3','b.csv');
INSERT INTO "my ""table""" VALUES('4','b.csv');
INSERT INTO "my ""table""" VALUES('5','x.csv');
INSERT INTO "my ""table""" VALUES('6','x.csv');
COMMIT;
