/*
 * This process's copies of the ladders. Recording a result only adds to one pairing in the
 * database; a copy takes in what has changed when it is next opened, and the standings are made
 * from that.
 */
#pragma once

#include "rating/standings.h"
#include "store/ladders.h"

typedef struct ladder_views ladder_views;
typedef struct ladder_view ladder_view;

ladder_views *views_create(void);
void views_destroy(ladder_views *views);

/*
 * Locks the copy, which is at least as new as the record. Use the database no more until it is
 * closed, unless `db` is a transaction; that one must not have changed the ladder.
 */
ladder_view *view_open(ladder_views *views, store *db, const ladder_record *ladder, failure *why);
void view_close(ladder_view *view);

/* Both last until the view is closed. */
const ladder_field *view_field(const ladder_view *view);
const standings *view_standings(ladder_view *view);
