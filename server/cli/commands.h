/* The subcommands. Each gets its own name as argv[0], and returns the exit status. */
#pragma once

int serve_command(int argc, char **argv);
int worker_command(int argc, char **argv);
int grant_command(int argc, char **argv);
int backup_command(int argc, char **argv);
int restore_command(int argc, char **argv);

int play_command(int argc, char **argv);
int testbed_command(int argc, char **argv);
int pool_command(int argc, char **argv);
int doctor_command(int argc, char **argv);

int upload_command(int argc, char **argv);
int queue_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int rerun_command(int argc, char **argv);
int import_command(int argc, char **argv);
int claim_command(int argc, char **argv);
int export_command(int argc, char **argv);
