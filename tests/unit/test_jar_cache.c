#include "matches/jar_cache.h"
#include "support/unit.h"

#include <sodium.h>

static bool holds(jar_cache *cache, const char *text) {
    bytes jar = bytes_of_text(text);
    jar_hash hash;
    crypto_hash_sha256(hash.sha256, jar.data, jar.size);
    buffer copy = {0};
    bool found = jar_cache_get(cache, &hash, &copy);
    assert_string_equal(buffer_text(&copy), found ? text : "");
    buffer_free(&copy);
    return found;
}

TEST(the_jar_unused_for_longest_makes_room) {
    jar_cache *cache = jar_cache_create(9);
    jar_cache_put(cache, bytes_of_text("aaa"));
    jar_cache_put(cache, bytes_of_text("bbb"));
    jar_cache_put(cache, bytes_of_text("bbb"));
    jar_cache_put(cache, bytes_of_text("ccc"));
    assert_true(holds(cache, "aaa"));
    jar_cache_put(cache, bytes_of_text("d"));
    assert_false(holds(cache, "bbb"));
    assert_true(holds(cache, "aaa") && holds(cache, "ccc") && holds(cache, "d"));

    jar_cache_put(cache, bytes_of_text("123456789"));
    assert_false(holds(cache, "aaa") || holds(cache, "ccc") || holds(cache, "d"));
    jar_cache_put(cache, bytes_of_text("past the limit"));
    assert_false(holds(cache, "past the limit"));
    assert_true(holds(cache, "123456789"));
    jar_cache_destroy(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_jar_unused_for_longest_makes_room)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
