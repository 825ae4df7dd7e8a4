/* The routes by which an operator watches the queue. docs/operations.md lists the metrics. */
#pragma once

#include "http/routes.h"

extern const route MONITORING_ROUTES[];
