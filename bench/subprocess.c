/* A request is one line. The worker answers with messages, each a header and a body; the last is the reply. */
#include "bench/subprocess.h"

#include "api/tools.h"
#include "base/clock.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_MESSAGE = 64 * 1024 * 1024 };

typedef enum { REPLY, ATTACHMENT, KERNEL } message_kind;

typedef struct {
    message_kind kind;
    int code; /* a reply's status, or a kernel's event */
    size_t size;
} header;

static const double tick_seconds = 0.2;

static FILE *to_parent; /* in a worker */

static void drop_attachment(pm_subprocess *process)
{
    free(process->attachment);
    process->attachment = NULL;
    process->attachment_size = 0;
}

void pm_subprocess_stop(pm_subprocess *process)
{
    pm_child_kill(&process->child);
    pm_child_has_ended(&process->child, true);
    drop_attachment(process);
}

static pm_answer await_bytes(const pm_subprocess *process, double deadline, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ptrdiff_t count = pm_child_receive(&process->child, (char *)data + done, size - done, tick_seconds);
        if (process->keep_waiting && !process->keep_waiting(process->user))
            return PM_ABANDONED;
        if (count == 0 && pm_now() > deadline)
            return PM_HUNG;
        if (count < 0)
            return PM_CRASHED;
        done += (size_t)count;
    }
    return PM_ANSWERED;
}

/* Takes ownership of `body`. A KERNEL body has a line for the file, a line for the options, then a description. */
static void take_message(pm_subprocess *process, const header *head, char *body, pm_reply *reply)
{
    if (head->kind == ATTACHMENT) {
        drop_attachment(process);
        process->attachment = body;
        process->attachment_size = head->size;
        return;
    }
    if (head->kind == REPLY) {
        reply->status = (portmath_status)head->code;
        snprintf(reply->text, sizeof reply->text, "%s", body);
    } else {
        char *rest = body;
        const char *const file = pm_next_field(&rest, "\n"), *const options = pm_next_field(&rest, "\n");
        pm_kernel_notes_add(&process->kernels, (pm_kernel_event)head->code, file, options, rest);
    }
    free(body);
}

static pm_answer await_reply(pm_subprocess *process, double deadline, pm_reply *reply)
{
    header head = {0};
    do {
        pm_answer answer = await_bytes(process, deadline, &head, sizeof head);
        if (answer != PM_ANSWERED)
            return answer;
        char *const body = head.size <= LARGEST_MESSAGE ? calloc(head.size + 1, 1) : NULL;
        answer = body ? await_bytes(process, deadline, body, head.size) : PM_CRASHED;
        if (answer != PM_ANSWERED) {
            free(body);
            return answer;
        }
        take_message(process, &head, body, reply);
    } while (head.kind != REPLY);
    return reply->status == PORTMATH_OK ? PM_ANSWERED : PM_REFUSED;
}

static pm_reply exchange(pm_subprocess *process, double time_limit, const char *request)
{
    pm_reply reply = {.answer = PM_REFUSED, .status = PORTMATH_DEVICE_ERROR};
    if (process->child.id == 0 && !pm_child_start(&process->child, process->role, process->selector)) {
        snprintf(reply.text, sizeof reply.text, "cannot start a worker process: %s", strerror(errno));
        return reply;
    }
    char line[PM_REPLY_SIZE];
    const int length = snprintf(line, sizeof line, "%.*s\n", PM_REPLY_SIZE - 2, request);
    const bool sent = pm_child_send(&process->child, line, (size_t)length);
    reply.answer = sent ? await_reply(process, pm_now() + time_limit, &reply) : PM_CRASHED;
    if (reply.answer == PM_ANSWERED || reply.answer == PM_REFUSED)
        return reply;
    pm_subprocess_stop(process);
    if (reply.answer == PM_CRASHED)
        snprintf(reply.text, sizeof reply.text, "the worker process crashed (%s)", pm_child_fate(&process->child));
    else if (reply.answer == PM_HUNG)
        snprintf(reply.text, sizeof reply.text, "the worker process gave no answer in %.0f s", time_limit);
    return reply;
}

pm_reply pm_subprocess_ask(pm_subprocess *process, double time_limit, const char *format, ...)
{
    char request[PM_REPLY_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(request, sizeof request, format, arguments);
    va_end(arguments);
    drop_attachment(process);
    const pm_reply reply = exchange(process, time_limit, request);
    const bool failed = reply.answer != PM_ABANDONED && reply.status == PORTMATH_DEVICE_ERROR;
    pm_kernel_notes_settle(&process->kernels, request, failed ? reply.text : NULL);
    return reply;
}

/* Write errors are ignored: if the parent has gone, the worker's next read fails. */
static void send_message(message_kind kind, int code, const void *data, size_t size)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const header head = {kind, code, size};
    pthread_mutex_lock(&lock);
    fwrite(&head, sizeof head, 1, to_parent);
    fwrite(data, 1, size, to_parent);
    fflush(to_parent);
    pthread_mutex_unlock(&lock);
}

void pm_subprocess_attach(const void *data, size_t size) { send_message(ATTACHMENT, 0, data, size); }

static void send_kernel_event(pm_kernel_event event, const char *file, const char *options, const char *account)
{
    char *text = NULL;
    const int size = asprintf(&text, "%s\n%s\n%s", file, options, account);
    if (size < 0)
        return;
    send_message(KERNEL, (int)event, text, (size_t)size);
    free(text);
}

portmath_status pm_subprocess_serve(const char *selector, pm_request_handler handle, void *state)
{
    FILE *requests = NULL;
    if (!pm_parent_connect(&requests, &to_parent))
        return pm_invalid("this subcommand is only for portmath itself to start");
    pm_variable_set("PORTMATH_TRACE", NULL);
    pm_stop_saving_kernels();
    portmath_context *context = NULL;
    char request[PM_REPLY_SIZE], reply[PM_REPLY_SIZE];
    while (fgets(request, sizeof request, requests)) {
        *reply = '\0';
        pm_watch_kernels(send_kernel_event);
        portmath_status status = context ? PORTMATH_OK : portmath_context_create(selector, &context);
        if (status == PORTMATH_OK)
            status = handle(context, request, reply, state);
        if (status != PORTMATH_OK)
            snprintf(reply, sizeof reply, "%s", portmath_last_error());
        for (char *end = strpbrk(reply, "\r\n"); end; end = strpbrk(end, "\r\n"))
            *end = ' ';
        send_message(REPLY, (int)status, reply, strlen(reply));
    }
    portmath_context_destroy(context);
    fclose(to_parent);
    fclose(requests);
    return PORTMATH_OK;
}
