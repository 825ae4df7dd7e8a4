/* Puts an exchange's answer on the wire. */
#pragma once

#include "api/exchange.h"

/* Takes the body or the stream out of the exchange. */
enum MHD_Result respond(exchange *call);
