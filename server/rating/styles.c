#include "rating/styles.h"

#include <cblas.h>
#include <lapacke.h>
#include <stdlib.h>

/* With fewer, the components are mostly noise. More add little, and cost by the square. */
enum { FEWEST_MODELS = 15, MOST_MODELS = 200 };

typedef LIST(size_t) index_list;

static int compare_ids(const void *left, const void *right, void *bots) {
    int64_t a = ((const surveyed_bot *)bots)[*(const size_t *)left].bot_id;
    int64_t b = ((const surveyed_bot *)bots)[*(const size_t *)right].bot_id;
    return (a > b) - (a < b);
}

/* The bots that have met nearly everyone; of many, an even choice that is the same in any process.
 */
static index_list choose_models(const survey *ladder) {
    index_list models = {0};
    for (size_t index = 0; index < ladder->count; index++) {
        if ((double)ladder->bots[index].met.count >= 0.75 * (double)ladder->active_count) {
            LIST_ADD(&models, index);
        }
    }
    if (models.count > MOST_MODELS) {
        qsort_r(models.items, models.count, sizeof *models.items, compare_ids, ladder->bots);
        for (size_t i = 0; i < MOST_MODELS; i++) {
            models.items[i] = models.items[i * models.count / MOST_MODELS];
        }
        models.count = MOST_MODELS;
    }
    return models;
}

/* A row for each model and a column for each opponent, with 0 where they have not met. */
static double *tabulate_misses(const survey *ladder, const strengths *fitted,
                               const index_list *models) {
    double *misses = memory_new(models->count * ladder->count, sizeof *misses);
    for (size_t row = 0; row < models->count; row++) {
        const meeting_list *met = &ladder->bots[models->items[row]].met;
        for (const meeting *each = met->items; each != LIST_END(met); each++) {
            double expected =
                logistic(fitted->values[models->items[row]] - fitted->values[each->rival]);
            misses[row * ladder->count + each->rival] =
                (each->share - expected) / sqrt(share_spread(expected));
        }
    }
    return misses;
}

/* The models' own products are the smaller matrix, and have the same eigenvalues. */
static void find_loadings(styles *self, const double *misses, int rows, int columns) {
    double *vectors = memory_new((size_t)rows * (size_t)rows, sizeof *vectors);
    double *values = memory_new((size_t)rows, sizeof *values);
    cblas_dsyrk(CblasRowMajor, CblasUpper, CblasNoTrans, rows, columns, 1, misses, columns, 0,
                vectors, rows);
    if (LAPACKE_dsyevd(LAPACK_ROW_MAJOR, 'V', 'U', rows, vectors, rows, values) == 0) {
        self->count = rows / 4 < MAX_STYLES ? rows / 4 : MAX_STYLES;
    }
    /* They come in rising order. The largest that is left out shows what noise alone can reach. */
    for (int style = 0; style < self->count; style++) {
        int which = rows - 1 - style;
        double kept = values[which] > 0 ? 1 - values[rows - 1 - self->count] / values[which] : 0;
        cblas_dgemv(CblasRowMajor, CblasTrans, rows, columns, sqrt(fmax(0, kept) / rows), misses,
                    columns, vectors + which, rows, 0, &self->loadings[0][style], MAX_STYLES);
    }
    free(values);
    free(vectors);
}

/* Some opponents give much the same result to all, and some are erratic. */
static void find_unexplained(styles *self, const double *misses, size_t rows, size_t columns,
                             double mismatch) {
    const double usual_weight = 15;
    /* Styles explain new bots less well than those that they were fitted to. */
    const double credit = 0.8;
    const double least_left = 0.3;
    for (size_t column = 0; column < columns; column++) {
        double squares = 0;
        double count = 0;
        for (size_t row = 0; row < rows; row++) {
            squares += misses[row * columns + column] * misses[row * columns + column];
            count += misses[row * columns + column] != 0;
        }
        double total = (squares + usual_weight * mismatch) / (count + usual_weight);
        double explained =
            cblas_ddot(self->count, self->loadings[column], 1, self->loadings[column], 1);
        self->unexplained[column] = fmax(total - credit * explained, least_left * total);
    }
}

styles styles_fit(const survey *ladder, const strengths *fitted) {
    styles self = {0, memory_new(ladder->count, sizeof *self.loadings),
                   memory_new(ladder->count, sizeof *self.unexplained)};
    index_list models = choose_models(ladder);
    models.count = models.count < FEWEST_MODELS ? 0 : models.count;
    double *misses = tabulate_misses(ladder, fitted, &models);
    if (models.count > 0) {
        find_loadings(&self, misses, (int)models.count, (int)ladder->count);
    }
    find_unexplained(&self, misses, models.count, ladder->count, fitted->mismatch);
    free(misses);
    free(models.items);
    return self;
}

void styles_free(styles *self) {
    free(self->loadings);
    free(self->unexplained);
}
