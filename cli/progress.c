#include "cli/progress.h"

#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, QUIET_AT_FIRST_US = 300000, REDRAW_US = 100000 };
enum { CTRL_C_TO_END = 3, SECONDS_TO_END = 10 };

static struct {
    char label[64];
    double done;
    gint64 began, next_draw;
    bool visible;
} bar;

static int interrupts;

static void draw(double seconds_left)
{
    int filled = (int)(bar.done * BAR_WIDTH);
    fprintf(stderr, "\r%s [", bar.label);
    for (int i = 0; i < BAR_WIDTH; i++)
        fputc(i < filled ? '#' : '.', stderr);
    long left = (long)MIN(seconds_left + 1, 1e9);
    fprintf(stderr, "] %3.0f%%  %ld:%02ld left\033[K", 100 * bar.done, left / 60, left % 60);
    bar.visible = true;
}

void progress_show(void *unused G_GNUC_UNUSED, const char *label, double done)
{
    gint64 now = g_get_monotonic_time();
    if (!bar.began)
        bar.next_draw = isatty(STDERR_FILENO) ? now + QUIET_AT_FIRST_US : G_MAXINT64;
    if (done < bar.done || !g_str_equal(label, bar.label)) {
        g_strlcpy(bar.label, label, sizeof bar.label);
        bar.began = now;
    }
    bar.done = MIN(done, 1);
    if (now < bar.next_draw || done <= 0)
        return;
    bar.next_draw = now + REDRAW_US;
    draw((double)(now - bar.began) / G_USEC_PER_SEC * (1 - bar.done) / bar.done);
}

void progress_erase(void)
{
    if (bar.visible)
        fputs("\r\033[K", stderr);
    bar.visible = false;
}

static void end_by(int signal_number)
{
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void on_ctrl_c(int signal_number)
{
    if (g_atomic_int_add(&interrupts, 1) + 1 >= CTRL_C_TO_END)
        end_by(signal_number);
}

/* Nobody is there to repeat a SIGTERM, so an alarm does, each second. */
static void on_termination(int signal_number)
{
    static volatile sig_atomic_t seconds;
    if (signal_number == SIGALRM && ++seconds >= SECONDS_TO_END)
        end_by(SIGTERM);
    g_atomic_int_inc(&interrupts);
    alarm(1);
}

static void catch_signal(int signal_number, void (*handler)(int))
{
    sigaction(signal_number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

const int *interrupts_catch(void)
{
    catch_signal(SIGINT, on_ctrl_c);
    catch_signal(SIGTERM, on_termination);
    catch_signal(SIGALRM, on_termination);
    return &interrupts;
}
