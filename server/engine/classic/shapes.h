/* What touches what: tanks' boxes, bullets' paths and radar sweeps. */
#pragma once

#include <stdbool.h>

enum { CLASSIC_TANK_SIZE = 36, CLASSIC_TANK_HALF = 18, CLASSIC_RADAR_RANGE = 1200 };

typedef struct {
    double x, y;
} classic_point;

typedef struct {
    classic_point from, to;
} classic_segment;

/* An upright rectangle, such as a tank's outline, which never rotates. */
typedef struct {
    double left, right, bottom, top;
} classic_box;

/* The sector that a radar covers in one turn: less than half a circle, and perhaps a single ray. */
typedef struct {
    classic_point centre, first_tip, last_tip;
    double angle;
} classic_sweep;

classic_box classic_box_around(classic_point centre);

/* Boxes that merely touch do not overlap. */
bool classic_boxes_overlap(const classic_box *a, const classic_box *b);

/* The left and bottom edges are inside; the other two are not. */
bool classic_box_contains(const classic_box *box, classic_point point);

classic_point classic_nearest_in_box(const classic_box *box, classic_point point);

bool classic_segment_touches(classic_segment segment, const classic_box *box);

/* Parallel segments never cross, and neither does one without length. */
bool classic_segments_cross(classic_segment own, classic_segment other);

classic_sweep classic_sweep_from(classic_point centre, double heading, double angle);
bool classic_sweep_touches(const classic_sweep *sweep, const classic_box *box);
