#include "engine/classic/shapes.h"

#include "engine/classic/angles.h"

static classic_point offset(classic_point from, classic_point to) {
    return (classic_point){to.x - from.x, to.y - from.y};
}

static double cross(classic_point a, classic_point b) {
    return a.x * b.y - a.y * b.x;
}

static double dot(classic_point a, classic_point b) {
    return a.x * b.x + a.y * b.y;
}

static double clamp(double value, double low, double high) {
    if (value < low) {
        return low;
    }
    return value > high ? high : value;
}

/* Classic keeps the corner in single precision, and that decides close calls. */
classic_box classic_box_around(classic_point centre) {
    double left = (float)(centre.x - CLASSIC_TANK_HALF);
    double bottom = (float)(centre.y - CLASSIC_TANK_HALF);
    return (classic_box){left, left + CLASSIC_TANK_SIZE, bottom, bottom + CLASSIC_TANK_SIZE};
}

bool classic_boxes_overlap(const classic_box *a, const classic_box *b) {
    return a->left < b->right && b->left < a->right && a->bottom < b->top && b->bottom < a->top;
}

bool classic_box_contains(const classic_box *box, classic_point point) {
    return point.x >= box->left && point.x < box->right && point.y >= box->bottom &&
           point.y < box->top;
}

classic_point classic_nearest_in_box(const classic_box *box, classic_point point) {
    return (classic_point){clamp(point.x, box->left, box->right),
                           clamp(point.y, box->bottom, box->top)};
}

static bool are_beyond_one_edge(const classic_box *box, classic_point a, classic_point b) {
    return (a.x < box->left && b.x < box->left) || (a.x > box->right && b.x > box->right) ||
           (a.y < box->bottom && b.y < box->bottom) || (a.y > box->top && b.y > box->top);
}

/* Cohen-Sutherland clipping: slide the start along the segment, one edge at a time. */
bool classic_segment_touches(classic_segment segment, const classic_box *box) {
    classic_point start = segment.from;
    while (!are_beyond_one_edge(box, start, segment.to)) {
        classic_point rest = offset(start, segment.to);
        classic_point nearest = classic_nearest_in_box(box, start);
        if (nearest.x != start.x) {
            start = (classic_point){nearest.x, start.y + (nearest.x - start.x) * rest.y / rest.x};
        } else if (nearest.y != start.y) {
            start = (classic_point){start.x + (nearest.y - start.y) * rest.x / rest.y, nearest.y};
        } else {
            return true;
        }
    }
    return false;
}

bool classic_segments_cross(classic_segment own, classic_segment other) {
    classic_point own_step = offset(own.from, own.to);
    classic_point other_step = offset(other.from, other.to);
    classic_point gap = offset(own.from, other.from);
    double skew = cross(other_step, own_step);
    if (skew == 0) {
        return false;
    }
    double along_other = cross(own_step, gap) / skew;
    double along_own = cross(other_step, gap) / skew;
    return along_other >= 0 && along_other <= 1 && along_own >= 0 && along_own <= 1;
}

/*
 * Classic finds a ray's tip by way of degrees from east and the radar's bounding square. Going the
 * same way settles a ray that runs exactly along a box's edge as classic does.
 */
static classic_point ray_tip(classic_point corner, double degrees_from_east) {
    double angle = classic_radians(-degrees_from_east);
    return (classic_point){corner.x + (cos(angle) * 0.5 + 0.5) * (2 * CLASSIC_RADAR_RANGE),
                           corner.y + (sin(angle) * 0.5 + 0.5) * (2 * CLASSIC_RADAR_RANGE)};
}

classic_sweep classic_sweep_from(classic_point centre, double heading, double angle) {
    classic_point corner = {centre.x - CLASSIC_RADAR_RANGE, centre.y - CLASSIC_RADAR_RANGE};
    double first = 180 * classic_absolute(heading - M_PI / 2) / M_PI;
    return (classic_sweep){
        .centre = {corner.x + CLASSIC_RADAR_RANGE, corner.y + CLASSIC_RADAR_RANGE},
        .first_tip = ray_tip(corner, first),
        .last_tip = ray_tip(corner, first + 180 * angle / M_PI),
        .angle = angle,
    };
}

static bool sweep_contains(const classic_sweep *sweep, classic_point point) {
    classic_point target = offset(sweep->centre, point);
    classic_point first = offset(sweep->centre, sweep->first_tip);
    classic_point last = offset(sweep->centre, sweep->last_tip);
    /* A clockwise step has a negative cross product. */
    bool is_between =
        cross(first, target) * sweep->angle < 0 && cross(target, last) * sweep->angle < 0;
    bool is_ahead = dot(first, target) + dot(last, target) > 0;
    return is_between && is_ahead &&
           dot(target, target) < CLASSIC_RADAR_RANGE * CLASSIC_RADAR_RANGE;
}

/* If neither edge ray meets the box, all of it that is in range lies between them, or none does. */
bool classic_sweep_touches(const classic_sweep *sweep, const classic_box *box) {
    return classic_segment_touches((classic_segment){sweep->centre, sweep->first_tip}, box) ||
           classic_segment_touches((classic_segment){sweep->centre, sweep->last_tip}, box) ||
           sweep_contains(sweep, classic_nearest_in_box(box, sweep->centre));
}
