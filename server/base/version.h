#pragma once

#define TANKARD_VERSION "0.1.0"

/* The Makefile reads this, and fetches that release of robocode.api with Maven. */
#define ROBOCODE_API_RELEASE "1.9.5.5"
