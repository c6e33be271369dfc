#include "opencl/driver/source.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INCLUDE "#include \""

enum { MOST_FILES = 32 };

typedef struct {
    FILE *text;
    const pm_embedded_file *seen[MOST_FILES];
    int seen_count;
} expansion;

static portmath_status expand(expansion *e, const char *name, int length, const char *suffix)
{
    const pm_embedded_file *file = pm_embedded_kernels;
    while (file->name && (strncmp(file->name, name, (size_t)length) != 0 || strcmp(file->name + length, suffix) != 0))
        file++;
    if (!file->name || e->seen_count == MOST_FILES)
        return pm_fail(PORTMATH_DEVICE_ERROR, "the kernel source %.*s%s cannot be included", length, name, suffix);
    for (int i = 0; i < e->seen_count; i++)
        if (e->seen[i] == file)
            return PORTMATH_OK;
    e->seen[e->seen_count++] = file;

    const char *line = (const char *)file->text;
    fprintf(e->text, "#line 1 \"%s\"\n", file->name);
    for (int number = 1; *line; number++) {
        const size_t size = strcspn(line, "\n");
        if (strncmp(line, INCLUDE, strlen(INCLUDE)) == 0) {
            const char *const included = line + strlen(INCLUDE);
            PM_TRY(expand(e, included, (int)strcspn(included, "\""), ""));
            fprintf(e->text, "#line %d \"%s\"\n", number + 1, file->name);
        } else {
            fprintf(e->text, "%.*s\n", (int)size, line);
        }
        line += line[size] ? size + 1 : size;
    }
    return PORTMATH_OK;
}

portmath_status pm_cl_source(const char *file, char **source)
{
    pm_text_stream text;
    PM_TRY(pm_text_open(&text));
    const portmath_status status =
        pm_text_close(&text, expand(&(expansion){.text = text.stream}, file, (int)strlen(file), ".cl"));
    *source = text.data;
    return status;
}

static const char name_letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

/* Frees a name for the caller's use. A macro is undefined; for any other name, the caller's uses are renamed. */
static void free_name(FILE *text, const char *name, bool is_macro)
{
    const int length = (int)strspn(name, name_letters);
    if (length == 0 || starts_with(name, "pm_") || starts_with(name, "PM_"))
        return;
    fprintf(text, "#undef %.*s\n", length, name);
    if (!is_macro)
        fprintf(text, "#define %.*s callers_%.*s\n", length, name, length, name);
}

/* In a line of our source, a function's name ends at the first parenthesis, and a type's at the semicolon. */
static void free_name_of_line(FILE *text, const char *line)
{
    const bool is_function = starts_with(line, "INLINE ") || starts_with(line, "NOINLINE ");
    const char *name = line + strcspn(line, is_function ? "(\n" : ";\n");
    if (starts_with(line, "#define "))
        free_name(text, line + strlen("#define "), true);
    if (*name == '\n' || !*name || !(is_function || starts_with(line, "typedef ") || starts_with(line, "} ")))
        return;
    while (strchr(name_letters, name[-1]))
        name--;
    free_name(text, name, false);
}

portmath_status pm_cl_append_callers_source(const char *options, const char *callers, char **source)
{
    pm_text_stream text;
    PM_TRY(pm_text_open(&text));
    fputs(*source, text.stream);
    for (const char *option = options; (option = strstr(option, " -D")); option++)
        free_name(text.stream, option + strlen(" -D"), true);
    for (const char *line = *source; *line; line += strcspn(line, "\n") + 1)
        free_name_of_line(text.stream, line);
    free_name(text.stream, "work", false); /* macros declare these two */
    free_name(text.stream, "kernel_sizes", false);
    fputs(callers, text.stream);
    const portmath_status status = pm_text_close(&text, PORTMATH_OK);
    free(*source);
    *source = text.data;
    return status;
}
