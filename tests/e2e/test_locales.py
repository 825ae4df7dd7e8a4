"""Names mean the same, and backups restore, whatever the locale of the database."""

import itertools
import subprocess
import unicodedata

import pytest
from harness import PROJECT
from harness.ladders import active_on, enter, remote_bot
from harness.server import Client, Server, detail_of

LOCALES = {
    "C": "LOCALE 'C'",
    "C.UTF-8": "LOCALE 'C.UTF-8'",
    "ICU": "LOCALE 'C' LOCALE_PROVIDER icu ICU_LOCALE 'en'",
    "Turkish": "LOCALE 'C' LOCALE_PROVIDER icu ICU_LOCALE 'tr'",
}
NUMBERS = itertools.count()


@pytest.fixture
def make_database(server):
    def make(locale):
        name = f"locale_{next(NUMBERS)}"
        server.sql(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8' {LOCALES[locale]}")
        return name

    return make


def serving(server, name):
    return Server(None, "--database", server.database(name), "--workers", 0)


def copy(server, source, target, folder):
    dump = folder / "dump"
    subprocess.run(["pg_dump", "-Fc", "-f", dump, server.database(source)], check=True)
    subprocess.run(
        ["pg_restore", "--single-transaction", "-d", server.database(target), dump], check=True
    )


def refusal_of(api, name, version="9"):
    return detail_of(
        api.post("bots?private=false", json={"kind": "remote", "name": name, "version": version}),
        403,
    )


def owners(api):
    return [(bot["name"], bot["owner"]) for bot in reversed(api.items("bots"))]


@pytest.mark.parametrize("locale", LOCALES)
def test_a_name_is_one_in_any_case(server, make_database, locale):
    with serving(server, make_database(locale)) as own:
        alice, bob = own.api.author("alice", password="a long passphrase"), own.api.author("bob")
        own.api.make("ladders", slug="main", paused=True)
        decomposed = unicodedata.normalize("NFD", "Émile")
        for first, *others in (["Émile", "émile", "ÉMILE", decomposed], ["Straße", "STRASSE"]):
            enter(alice, "main", remote_bot(alice, first)["id"])
            for version, name in enumerate(others):
                assert "another account" in refusal_of(bob, name)
                enter(alice, "main", remote_bot(alice, name, str(version))["id"])
        assert active_on(own.api, "main") == [f"{decomposed} 2", "STRASSE 0"]
        assert len(own.api.items("bots", search="ÉMI")) == 4
        signing_in = {"account": "ALICE", "password": "a long passphrase"}
        assert Client(own.url, None).post("session", json=signing_in).ok


@pytest.mark.parametrize(("old", "new"), [("C", "C.UTF-8"), ("C.UTF-8", "C")])
def test_a_backup_restores_under_another_locale(server, make_database, tmp_path, old, new):
    source, target = make_database(old), make_database(new)
    with serving(server, source) as own:
        remote_bot(own.api.author("alice"), "Østen")
    copy(server, source, target, tmp_path)
    with serving(server, target) as own:
        assert owners(own.api) == [("Østen", "alice")]
        assert "another account" in refusal_of(own.api.author("bob"), "østen")


def test_no_index_or_order_follows_the_locale(server, make_database):
    name = make_database("ICU")
    with serving(server, name) as own:
        bot = remote_bot(own.api, "\ufdfa" * 30)["id"]  # which folds to eleven times its size
        rival = remote_bot(own.api, "Rival")["id"]
        for account in ("a_b", "a-c", "a0"):
            own.api.author(account).queue(bot, rival)
        assert [share["name"] for share in own.api.read("queue")["shares"]] == ["a-c", "a0", "a_b"]
    following = server.sql(
        """SELECT DISTINCT indexrelid::regclass::text
             FROM pg_index JOIN pg_class ON oid = indrelid, unnest(indcollation) AS used
            WHERE relnamespace = 'public'::regnamespace AND used NOT IN (0, '"C"'::regcollation)""",
        name,
    )
    assert set(following.split()) == {"match_by_state", "match_by_rules"}  # of fixed words
    generated = "SELECT attname FROM pg_attribute WHERE attgenerated <> '' AND attcollation <> 0"
    assert server.sql(generated, name).split() == []


def store_schema_8(server, name, bots):
    """As that release stored them: a name is its first user's, by the locale's lower()."""
    scripts = sorted((PROJECT / "schema/migrations").glob("00[1-8]_*.sql"))
    statements = "".join(script.read_text() for script in scripts)
    statements += """CREATE TABLE migration AS SELECT generate_series(1, 8) AS version;
        INSERT INTO account (name, role) VALUES ('alice', 'author'), ('bob', 'author');"""
    for bot, owner in bots:
        statements += f"""
            INSERT INTO bot_name SELECT lower('{bot}'), id FROM account WHERE name = '{owner}'
                ON CONFLICT DO NOTHING;
            INSERT INTO bot (name, version, kind, team, members, author, description, webpage,
                             secret_sha256)
            VALUES ('{bot}', '1', 'remote', false, '[{{"name": "x", "version": "1",
                    "advanced": false, "droid": false, "sentry": false}}]', '', '', '', '{bot}');"""
    statements += """
        INSERT INTO tournament (slug, title, format, contest, matches_per_bout, seeding)
        VALUES ('cup', 'cup', 'round-robin',
                '{"rules": "tank-royale", "entrants": 2, "team_size": 1}', 1, 'entry');
        INSERT INTO tournament_entry (tournament_id, name_key, bot_id)
        SELECT 1, name_key, min(id) FROM bot GROUP BY name_key"""
    server.sql(statements, name)


STORED = [
    ("Østen", "alice"),
    ("Émile", "alice"),
    ("émile", "bob"),
    ("ÉMILE", "alice"),
    ("İnce", "bob"),
    ("Östraße", "alice"),
    ("Östrasse", "bob"),
    ("ΟΔΟΣ", "bob"),
    ("Isak", "alice"),
]


@pytest.mark.parametrize(("old", "new"), [("C", "C.UTF-8"), ("C.UTF-8", "ICU"), ("Turkish", "C")])
def test_names_that_schema_8_stored_stay_whole(server, make_database, tmp_path, old, new):
    """They are upgraded where they lie, and then moved to another locale."""
    name = make_database(old)
    store_schema_8(server, name, STORED)
    join = "SELECT bot.name, account.name FROM bot JOIN bot_name USING (name_key)"
    stored = server.sql(f"{join} JOIN account ON account.id = owner_id ORDER BY bot.id", name)
    expected = [tuple(line.split("|")) for line in stored.splitlines()]
    entries = int(server.sql("SELECT count(*) FROM tournament_entry", name))
    with serving(server, name) as own:
        assert owners(own.api) == expected
    copy(server, name, moved := make_database(new), tmp_path)

    with serving(server, moved) as own:
        assert owners(own.api) == expected
        assert len(own.api.items("bots", search="émile")) == 3
        tokens = {
            who: own.api.make("tokens", name="t", account=who)["token"] for who in ("alice", "bob")
        }
        for bot, owner in expected:
            author = Client(own.url, tokens[owner])
            author.make("tournaments/cup/entries", bot=remote_bot(author, bot, "2")["id"])
        assert owners(own.api) == expected * 2
        assert [e["version"] for e in own.api.items("tournaments/cup/entries")] == ["2"] * entries
        carol = own.api.author("carol")
        for bot in ("østen", "éMile", "ÖSTRASSE", "isak"):
            assert "another account" in refusal_of(carol, bot)
