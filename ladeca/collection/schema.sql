-- Format 1. A change to what is stored needs a new format number and a migration (see docs/architecture.md).

-- "revision" rises with every change to pictures, descriptors or records. "rows" is the next free row of the columns.
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO counters VALUES ('revision', 0), ('rows', 0), ('thumbnail bytes', 0);

CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO settings VALUES ('identity', json_quote(lower(hex(randomblob(16)))));

-- A picture whose last file was replaced is no longer listed, and its id leads to its successor.
CREATE TABLE pictures (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,
    page INTEGER NOT NULL,
    listed INTEGER NOT NULL DEFAULT 1,
    successor INTEGER REFERENCES pictures,
    row INTEGER NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    crop TEXT,
    crop_by_user INTEGER NOT NULL DEFAULT 0,
    thumbnail_start INTEGER NOT NULL,
    thumbnail_size INTEGER NOT NULL,
    first_year INTEGER,
    last_year INTEGER
);
CREATE INDEX pictures_by_digest ON pictures (digest);
CREATE INDEX pictures_by_successor ON pictures (successor) WHERE successor IS NOT NULL;
CREATE INDEX listed_pictures ON pictures (number, row) WHERE listed;

-- Shard n has the pictures whose number divided by 4,096 is n. "revision" is that of the last change to any of them.
CREATE TABLE shards (number INTEGER PRIMARY KEY, revision INTEGER NOT NULL);

-- Paths are the system's own bytes, since a name need not be valid Unicode. "name" is the last part, folded.
CREATE TABLE files (
    path BLOB NOT NULL,
    page INTEGER NOT NULL,
    picture INTEGER NOT NULL REFERENCES pictures,
    name TEXT NOT NULL,
    folder TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    UNIQUE (path, page)
);
CREATE INDEX files_by_picture ON files (picture);
CREATE INDEX files_by_name ON files (name);

CREATE TABLE catalogues (number INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, key TEXT NOT NULL, roles TEXT NOT NULL);
CREATE TABLE records (path BLOB PRIMARY KEY, catalogue INTEGER NOT NULL REFERENCES catalogues, rows TEXT NOT NULL);

-- Derived from the records, for filters and for search.
CREATE TABLE cells (field TEXT, value TEXT, picture INTEGER, PRIMARY KEY (field, value, picture)) WITHOUT ROWID;
CREATE INDEX cells_by_picture ON cells (picture);
CREATE VIRTUAL TABLE texts USING fts5 (text, tokenize = 'porter unicode61');

-- Each descriptor has a file columns/<number>.bin. A row of it counts only if a span covers it.
CREATE TABLE columns (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, width INTEGER NOT NULL DEFAULT 0);
CREATE TABLE spans (
    "column" INTEGER NOT NULL REFERENCES columns,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    known INTEGER NOT NULL,
    PRIMARY KEY ("column", stop)
) WITHOUT ROWID;

-- The CRC-32 of each thumbnail, and of each stretch of a column's file, from byte "start" up to "stop".
CREATE TABLE checksums (
    file TEXT NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    crc INTEGER NOT NULL,
    PRIMARY KEY (file, stop)
) WITHOUT ROWID;

-- A word stands at one of its steps. "deleted" counts up, so that the latest deletion can be told. A compound's
-- formula is its expression with words' numbers in place of their names.
CREATE TABLE words (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    step INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX words_by_name ON words (name) WHERE NOT deleted;
CREATE TABLE steps (
    word INTEGER NOT NULL REFERENCES words,
    number INTEGER NOT NULL,
    time TEXT NOT NULL,
    summary TEXT NOT NULL,
    manifest TEXT NOT NULL REFERENCES blobs,
    formula TEXT,
    PRIMARY KEY (word, number)
) WITHOUT ROWID;

-- The parts of words, each stored once under the hash of its bytes.
CREATE TABLE blobs (digest TEXT PRIMARY KEY, data BLOB NOT NULL);

-- Thumbnails of words' examples that come from other collections.
CREATE TABLE guests (id TEXT PRIMARY KEY, thumbnail BLOB NOT NULL);

-- Caches, good while "made_from" is the word's digest and "revision" the shard's. For each listed picture of the shard,
-- "members" has a bit and "scores" a float32. They are apart so that all the words' bits can be read at once.
CREATE TABLE members (
    word INTEGER NOT NULL REFERENCES words,
    shard INTEGER NOT NULL REFERENCES shards,
    revision INTEGER NOT NULL,
    made_from TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (word, shard)
);
CREATE INDEX members_by_origin ON members (made_from, shard);
CREATE TABLE scores (
    word INTEGER NOT NULL REFERENCES words,
    shard INTEGER NOT NULL REFERENCES shards,
    revision INTEGER NOT NULL,
    made_from TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (word, shard)
);
CREATE INDEX scores_by_origin ON scores (made_from, shard);

-- A dated edition: the word and its parts as a bundle of manifests, and its members by who says that they belong.
CREATE TABLE editions (
    number INTEGER PRIMARY KEY,
    word INTEGER NOT NULL REFERENCES words,
    time TEXT NOT NULL,
    note TEXT NOT NULL,
    bundle TEXT NOT NULL,
    members TEXT NOT NULL
);

-- Relations between words that are stated, not measured. "source" is "user", or the index whose hierarchy says so.
CREATE TABLE statements (
    first INTEGER NOT NULL REFERENCES words,
    second INTEGER NOT NULL REFERENCES words,
    kind TEXT NOT NULL,
    note TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (first, second)
) WITHOUT ROWID;

-- The index is a journal: what it says is what the steps that are not undone have said, the latest counting most.
CREATE TABLE index_steps (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    summary TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE index_facts (step INTEGER NOT NULL REFERENCES index_steps, kind TEXT NOT NULL, key TEXT NOT NULL, json TEXT NOT NULL);
CREATE INDEX index_facts_by_kind ON index_facts (kind, step);
