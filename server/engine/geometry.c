#include "engine/geometry.h"

bool segment_meets_disc(segment line, point centre, double radius) {
    if (point_is_within(line.from, centre, radius) || point_is_within(line.to, centre, radius)) {
        return true;
    }
    point span = point_minus(line.to, line.from);
    double nearest = point_dot(point_minus(centre, line.from), span) / point_dot(span, span);
    return nearest > 0 && nearest < 1 &&
           point_is_within(point_along(line.from, span, nearest), centre, radius);
}

static bool is_between(double value, double one_end, double other_end) {
    return value >= fmin(one_end, other_end) && value <= fmax(one_end, other_end);
}

static bool ranges_overlap(double a1, double a2, double b1, double b2) {
    return is_between(a1, b1, b2) || is_between(a2, b1, b2) || is_between(b1, a1, a2);
}

static double twice_triangle_area(point a, point b, point c) {
    return a.x * (b.y - c.y) + b.x * (c.y - a.y) + c.x * (a.y - b.y);
}

/*
 * Antonio's test (Graphics Gems III, IV.6). For segments on one line rounding decides the answer,
 * so the form of each expression is part of the Tank Royale rules.
 */
bool segment_meets_segment(segment a, segment b) {
    point along_a = point_minus(a.to, a.from);
    point against_b = point_minus(b.from, b.to);
    point gap = point_minus(a.from, b.from);
    double denominator = point_cross(against_b, along_a);
    if (denominator != 0) {
        return is_between(point_cross(gap, against_b), 0, denominator) &&
               is_between(point_cross(along_a, gap), 0, denominator);
    }
    return twice_triangle_area(a.from, a.to, b.from) == 0 &&
           ranges_overlap(a.from.x, a.to.x, b.from.x, b.to.x) &&
           ranges_overlap(a.from.y, a.to.y, b.from.y, b.to.y);
}
