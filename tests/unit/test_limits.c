/* Rates, and finding the client behind a proxy. */
#include "support/unit.h"

#include "base/memory.h"
#include "base/rng.h"
#include "http/client_address.h"
#include "http/throttle.h"

enum { INTERVAL = 1000, BURST = 5 };

static int64_t take(throttle *limit, uint64_t key, int64_t now) {
    return throttle_take(limit, (bytes){(const uint8_t *)&key, sizeof key}, now);
}

static void no_span_holds_more_than_the_burst_and_the_rate(void **state) {
    (void)state;
    throttle *limit = throttle_create(INTERVAL, BURST);
    rng chance = 1;
    int64_t granted[400];
    int count = 0;
    for (int64_t now = 1; count < (int)COUNT_OF(granted);) {
        now += (int64_t)(rng_bits(&chance) % (count % 50 == 0 ? 20 * INTERVAL : INTERVAL));
        int64_t wait = take(limit, 7, now);
        if (wait > 0) {
            assert_int_equal(take(limit, 7, now + wait - 1), 1);
            assert_int_equal(take(limit, 7, now += wait), 0);
        }
        granted[count++] = now;
        for (int first = 0; first < count; first++) {
            assert_true(count - first <= BURST + (now - granted[first]) / INTERVAL);
        }
    }
    throttle_destroy(limit);
}

static void a_crowd_is_let_in_and_frees_no_heavy_user(void **state) {
    (void)state;
    throttle *limit = throttle_create(INTERVAL, BURST);
    for (int i = 0; i < BURST; i++) {
        assert_int_equal(take(limit, 0, 1), 0);
    }
    for (uint64_t key = 1; key < 200000; key++) {
        assert_int_equal(take(limit, key, 1), 0);
    }
    assert_int_equal(take(limit, 0, 1), INTERVAL);
    throttle_destroy(limit);
}

static void only_what_trusted_proxies_wrote_is_believed(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        /* peer, header, client */
        {"192.0.2.1", "198.51.100.7", "192.0.2.1"},
        {"10.15.0.1", "198.51.100.7", "198.51.100.7"},
        {"10.16.0.1", "198.51.100.7", "10.16.0.1"},
        {"10.0.0.1", "", "10.0.0.1"},
        {"10.0.0.1", "127.0.0.1, 198.51.100.7", "198.51.100.7"},
        {"10.0.0.1", "junk,198.51.100.7 ,\t10.0.0.2", "198.51.100.7"},
        {"10.0.0.1", "198.51.100.7, unknown", "::"},
        {"10.0.0.1", "198.51.100.7:4711", "198.51.100.7"},
        {"fd00::9", "[2001:db8::1]:4711", "2001:db8::1"},
        {"::ffff:10.0.0.1", "2001:db8::1", "2001:db8::1"},
    };
    failure why;
    proxy_list proxies = {0};
    assert_true(proxy_list_parse("10.0.0.0/12, fd00::/8", &proxies, &why));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        proxy_list peer = {0};
        char text[INET6_ADDRSTRLEN];
        assert_true(proxy_list_parse(CASES[i][0], &peer, &why));
        client_address_text(client_address_behind(peer.networks[0].first, CASES[i][1], &proxies),
                            text);
        assert_string_equal(text, CASES[i][2]);
    }
    static const char *const WRONG[] = {"proxy", "10.0.0.0/33", "10.0.0.0/", "::/129", ",::1"};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        assert_false(proxy_list_parse(WRONG[i], &proxies, &why));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_span_holds_more_than_the_burst_and_the_rate),
        cmocka_unit_test(a_crowd_is_let_in_and_frees_no_heavy_user),
        cmocka_unit_test(only_what_trusted_proxies_wrote_is_believed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
