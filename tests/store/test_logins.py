from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from app.store import logins, passwords, throttle

NOW = datetime(2027, 1, 4, 9, tzinfo=UTC)


def together(database, query, arguments):
    def run(given):
        with database.writing() as connection:
            return query(connection, *given)

    with ThreadPoolExecutor(6) as threads:
        return list(threads.map(run, arguments))


def test_of_several_first_passwords_one_is_kept(database):
    won = together(database, passwords.swap, [(None, f"hash {n}", NOW) for n in range(6)])
    assert won.count(True) == 1
    with database.reading() as connection:
        assert passwords.current(connection) == f"hash {won.index(True)}"


def test_only_a_change_that_succeeds_ends_logins(database):
    with database.writing() as connection:
        passwords.reset(connection, "first", NOW)
        token = logins.begin(connection, "Asia/Tokyo", NOW)
        assert not passwords.swap(connection, "stale", "second", NOW)
        assert logins.find(connection, ["another course's", token]).ends_at == NOW + logins.LASTS
        passwords.reset(connection, "second", NOW)
        assert logins.find(connection, [token]).ends_at < NOW
        logins.begin(connection, "UTC", NOW + logins.REMEMBERED)
        assert logins.find(connection, [token]) is None


def test_guesses_sent_together_are_all_counted(database):
    with database.writing() as connection:
        passwords.reset(connection, "hash", NOW)
    waits = together(database, throttle.admit, [(throttle.source_of(None, "192.0.2.1"), NOW)] * 18)
    assert waits.count(None) == throttle.FROM_ONE_SOURCE


def test_refused_tries_do_not_prolong_the_wait(database):
    source = throttle.source_of(None, "192.0.2.1")
    with database.writing() as connection:
        for _ in range(throttle.FROM_ONE_SOURCE):
            throttle.admit(connection, source, NOW)
        waits = [throttle.admit(connection, source, NOW + timedelta(seconds=s)) for s in (45, 60)]
    assert waits == [timedelta(seconds=15), None]


def test_many_addresses_share_a_limit_that_spares_a_known_browser(database):
    with database.writing() as connection:
        strangers = [throttle.source_of(None, f"192.0.2.{n}") for n in range(40)]
        waits = [throttle.admit(connection, source, NOW) for source in strangers]
        assert waits.count(None) == throttle.FROM_ALL_STRANGERS
        known = logins.find(connection, [logins.begin(connection, "UTC", NOW)])
        assert throttle.admit(connection, throttle.source_of(known, "192.0.2.1"), NOW) is None


def test_one_subscriber_is_one_source():
    def same(*addresses):
        return len({throttle.source_of(None, each) for each in addresses}) == 1

    assert same("2001:db8::1", "2001:db8::ffff:2")
    assert same("192.0.2.1", "::ffff:192.0.2.1")
    assert not same("::ffff:192.0.2.1", "::ffff:192.0.2.2")
