#include "http/metrics.h"

#include <dirent.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/version.h"
#include "http/client_limits.h"

enum { STATUS_LIMIT = 600 };

static const double BOUNDS_S[] = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                  0.1,   0.25,   0.5,   1,    2.5,   10};

static atomic_llong answers[STATUS_LIMIT];
static atomic_llong buckets[COUNT_OF(BOUNDS_S) + 1];
static atomic_llong total_ns;

void metrics_count_answer(int status, int64_t elapsed_ns) {
    answers[status % STATUS_LIMIT]++;
    if (elapsed_ns >= 0) {
        size_t index = 0;
        while (index < COUNT_OF(BOUNDS_S) && (double)elapsed_ns / SECOND_NS > BOUNDS_S[index]) {
            index++;
        }
        buckets[index]++;
        total_ns += elapsed_ns;
    }
}

static void introduce(buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void append_one(buffer *out, const char *name, const char *type, const char *help,
                       double value) {
    introduce(out, name, type, help);
    buffer_printf(out, "%s %.15g\n", name, value);
}

static void append_answers(buffer *out) {
    introduce(out, "tankard_http_requests_total", "counter", "Requests answered, by status.");
    for (int status = 0; status < STATUS_LIMIT; status++) {
        if (answers[status] > 0) {
            buffer_printf(out, "tankard_http_requests_total{code=\"%d\"} %lld\n", status,
                          (long long)answers[status]);
        }
    }
    const char *name = "tankard_http_request_duration_seconds";
    introduce(out, name, "histogram", "From a whole request to its answer's start, but for ?wait.");
    long long count = 0;
    for (size_t i = 0; i < COUNT_OF(BOUNDS_S); i++) {
        count += buckets[i];
        buffer_printf(out, "%s_bucket{le=\"%g\"} %lld\n", name, BOUNDS_S[i], count);
    }
    count += buckets[COUNT_OF(BOUNDS_S)];
    buffer_printf(out, "%s_bucket{le=\"+Inf\"} %lld\n%s_sum %.6f\n%s_count %lld\n", name, count,
                  name, (double)total_ns / SECOND_NS, name, count);
}

static double resident_bytes(void) {
    char text[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (file != NULL) {
        (void)!fread(text, 1, sizeof text - 1, file);
        fclose(file);
    }
    char *second = text;
    (void)strtod(text, &second);
    return strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE);
}

static int open_descriptors(void) {
    int count = 0;
    DIR *folder = opendir("/proc/self/fd");
    if (folder != NULL) {
        for (struct dirent *entry; (entry = readdir(folder)) != NULL;) {
            count += entry->d_name[0] != '.';
        }
        closedir(folder);
    }
    return count;
}

static void append_process(buffer *out, int connections) {
    introduce(out, "tankard_build_info", "gauge", "Always 1; its label is the version.");
    buffer_printf(out, "tankard_build_info{version=\"" TANKARD_VERSION "\"} 1\n");
    append_one(out, "tankard_http_connections", "gauge", "Connections open.", connections);
    append_one(out, "process_cpu_seconds_total", "counter", "CPU time, without robots'.",
               (double)clock_read_ns(CLOCK_PROCESS_CPUTIME_ID) / SECOND_NS);
    append_one(out, "process_resident_memory_bytes", "gauge", "Resident memory.", resident_bytes());
    append_one(out, "process_open_fds", "gauge", "Open descriptors.", open_descriptors());
}

void metrics_append_gauge(buffer *out, const char *name, const char *help, double value) {
    append_one(out, name, "gauge", help, value);
}

void metrics_append_process(http_request *req) {
    append_answers(&req->body);
    append_process(&req->body, client_limits_connection_count(req->clients));
}
