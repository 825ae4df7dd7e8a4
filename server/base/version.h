#pragma once

#define TANKARD_VERSION "0.1.0"
