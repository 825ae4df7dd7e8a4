#include "base/url.h"

#include "base/memory.h"
#include "support/unit.h"
#include "wire/link.h"

TEST(a_url_is_taken_apart) {
    static const struct {
        const char *url;
        url_parts parts;
    } CASES[] = {
        {"ws://localhost:7654", {"ws", "localhost", 7654, "/"}},
        {"WSS://Example.ORG/A/b?c=D", {"wss", "example.org", 0, "/A/b?c=D"}},
        {"ws://[::1]:1?a", {"ws", "[::1]", 1, "/?a"}},
        {"ws://arena_1/a%20b", {"ws", "arena_1", 0, "/a%20b"}},
        {"ws://a/caf\xC3\xA9", {"ws", "a", 0, "/caf%c3%a9"}},
        {"https://127.0.0.1:443/", {"https", "127.0.0.1", 443, "/"}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        url_parts parts;
        assert_true(url_parse(CASES[i].url, &parts));
        assert_string_equal(parts.scheme, CASES[i].parts.scheme);
        assert_string_equal(parts.host, CASES[i].parts.host);
        assert_int_equal(parts.port, CASES[i].parts.port);
        /* Releases of libcurl differ in the case of their escapes. */
        assert_int_equal(strcasecmp(parts.target, CASES[i].parts.target), 0);
    }
}

TEST(a_link_takes_only_a_websocket_servers_url) {
    static const char *const BAD[] = {
        "",         "localhost:7654", "http://a",     "ws://",          "ws://:1",
        "ws://a:0", "ws://a:65536",   "ws://a:1x",    "ws://me@a",      "ws://a/#b",
        "ws://a b", "ws://a/\r\nb",   "ws://+socket", "ws://%2Bsocket", "ws://[::1",
    };
    failure why;
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        if (link_check_url(BAD[i], &why)) {
            fail_msg("took %s", BAD[i]);
        }
        assert_int_equal(why.kind, FAILURE_INVALID);
    }
    char longest[URL_MAX_BYTES + 2] = "ws://a/";
    memset(longest + strlen(longest), 'b', URL_MAX_BYTES - strlen(longest));
    assert_true(link_check_url(longest, &why));
    longest[URL_MAX_BYTES] = 'b';
    assert_false(link_check_url(longest, &why));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_url_is_taken_apart),
        cmocka_unit_test(a_link_takes_only_a_websocket_servers_url),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
