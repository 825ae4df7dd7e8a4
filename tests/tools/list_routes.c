/* Prints "METHOD PATTERN ACTION" for each route that `tankard serve` answers. */
#include <stdio.h>

#include "cli/features.h"

int main(void) {
    for (const route_group *group = FEATURE_ROUTES; group->routes != NULL; group++) {
        for (const route *row = group->routes; row->method != NULL; row++) {
            printf("%s %s %s\n", row->method, row->pattern, policy_action_name(row->action));
        }
    }
    return 0;
}
