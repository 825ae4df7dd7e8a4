/* Slows the guessing of passwords, by counting the requests that carry one. */
#pragma once

#include "http/request.h"

typedef struct password_limits password_limits;

password_limits *password_limits_create(void);
void password_limits_destroy(password_limits *self);

/* Counts the request. False refuses it. */
bool password_limits_check(password_limits *self, http_request *req);
