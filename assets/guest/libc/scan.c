// `scanf` and its kin. Where input is not quite a number, such as "1e" or "0x", or a conversion is not quite standard,
// such as `%Ld`, glibc and musl differ in what they take and store. This does what glibc does.
#include "lab.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <wchar.h>

// The start of musl's `FILE`: the bytes that it has read ahead.
typedef struct {
    unsigned flags;
    const unsigned char *next, *end;
} Buffered;

typedef struct {
    FILE *file;
    size_t taken;
    // How many more bytes the conversion may take.
    size_t width;
    // What the conversion has taken. It starts in `first`.
    char *text;
    size_t length, room;
    char first[128];
} Input;

typedef struct {
    char letter;
    // Of an integer, in bytes; `%Ld` is 8.
    size_t size;
    int is_long_double, allocates;
    int is_skipped;
    void *target;
} Conversion;

// So many digits need no check for overflow, which is slow.
enum { ALWAYS_FIT = 18 };

enum Outcome { MATCHED, MISMATCHED, ENDED };

static int peek(Input *input) {
    Buffered *buffered = (Buffered *)input->file;
    if (!input->width) return EOF;
    return buffered->next != buffered->end ? *buffered->next : ungetc(getc(input->file), input->file);
}

static void skip(Input *input) { ((Buffered *)input->file)->next++, input->taken++; }

static void skip_spaces(Input *input) {
    while (isspace(peek(input))) skip(input);
}

__attribute__((noinline)) static void grow(Input *input) {
    char *larger = malloc(input->room *= 2);
    if (!larger) abort();
    memcpy(larger, input->text, input->length);
    if (input->text != input->first) free(input->text);
    input->text = larger;
}

// Adds the byte that `peek` gave to the text. Returns 1.
static inline int take(Input *input) {
    if (input->length + 1 == input->room) grow(input);
    input->text[input->length++] = *((Buffered *)input->file)->next;
    input->text[input->length] = '\0';
    input->width--;
    return skip(input), 1;
}

// `letter` is in lower case, and stands for both cases.
static int take_if(Input *input, char letter) { return (peek(input) | (letter >= 'a' ? ' ' : 0)) == letter && take(input); }

static int take_sign(Input *input) { return take_if(input, '-') || take_if(input, '+'); }

// A letter that differs is lost too.
static int take_word(Input *input, const char *word) {
    for (; *word; word++) {
        int letter = peek(input);
        if (letter == EOF || (take(input), tolower(letter) != *word)) return 0;
    }
    return 1;
}

static int take_digits(Input *input, int base) {
    size_t before = input->length;
    for (int letter; letter = peek(input), base == 16 ? isxdigit(letter) : is_digit(letter) && letter < '0' + base;) take(input);
    return input->length > before;
}

static void store(const Conversion *conversion, const void *value, size_t size) {
    void *target = conversion->target;
    if (conversion->is_skipped) return;
    uses(MEMORY, target, size, WRITE);
    if (size == 4) __builtin_memcpy(target, value, 4);
    else if (size == 8) __builtin_memcpy(target, value, 8);
    else memcpy(target, value, size);
}

static enum Outcome read_integer(Input *input, const Conversion *conversion, int base) {
    int has_sign = take_sign(input), has_zero = take_if(input, '0');
    if (has_zero && (base == 0 || base == 16) && take_if(input, 'x')) base = 16;
    base = base ?: has_zero ? 8 : 10;
    int is_number = take_digits(input, base) || has_zero;
    if (!is_number && conversion->letter == 'p' && !has_sign && input->width >= 5 && peek(input) == '(') {
        is_number = take_word(input, "(nil)");
    }
    // glibc looks one byte past the width, and so may meet the end of the file.
    input->width = 1, peek(input);
    if (!is_number) return MISMATCHED;
    int is_signed = conversion->letter == 'd' || conversion->letter == 'i';
    uint64_t value = 0;
    if (base == 10 && !has_sign && input->length <= ALWAYS_FIT) {
        for (size_t at = 0; at < input->length; at++) value = 10 * value + input->text[at] - '0';
    } else {
        value = is_signed ? strtol(input->text, NULL, base) : strtoul(input->text, NULL, base);
    }
    store(conversion, &value, conversion->size);
    return MATCHED;
}

static int take_real(Input *input) {
    take_sign(input);
    if (take_if(input, 'n')) return take_word(input, "an");
    if (take_if(input, 'i')) return take_word(input, "nf") && (!take_if(input, 'i') || take_word(input, "nity"));
    int has_digit = take_if(input, '0'), base = has_digit && input->width > 1 && take_if(input, 'x') ? 16 : 10;
    has_digit = take_digits(input, base) || (has_digit && base == 10);
    int has_point = take_if(input, '.');
    has_digit |= has_point && take_digits(input, base);
    if (has_digit && take_if(input, base == 16 ? 'p' : 'e')) take_sign(input), take_digits(input, 10);
    // "0x." passes for 0.
    return has_digit || (base == 16 && has_point);
}

static enum Outcome read_real(Input *input, const Conversion *conversion) {
    if (!take_real(input)) return MISMATCHED;
    if (conversion->is_long_double) store(conversion, &(long double){strtold(input->text, NULL)}, sizeof(long double));
    else if (conversion->size == 8) store(conversion, &(double){strtod(input->text, NULL)}, sizeof(double));
    else store(conversion, &(float){strtof(input->text, NULL)}, sizeof(float));
    return MATCHED;
}

// For `%c`, `%s` and `%[`. `set` says which bytes belong to the text.
static enum Outcome read_text(Input *input, const Conversion *conversion, const char *set) {
    for (int letter; (letter = peek(input)) != EOF && (set ? set[letter] : conversion->letter == 'c' || !isspace(letter));) take(input);
    if (!input->length) return MISMATCHED;
    size_t length = input->length + (conversion->letter != 'c'), unit = conversion->size == 8 ? sizeof(wchar_t) : 1;
    Conversion text = *conversion;
    if (text.allocates && !text.is_skipped) text.target = malloc(length * unit), store(conversion, &text.target, sizeof(void *));
    if (unit == 1) store(&text, input->text, length);
    for (size_t at = 0; unit > 1 && at < length; at++, text.target = (wchar_t *)text.target + 1) {
        if (input->text[at] & 0x80) unsupported("scanf of wide characters beyond ASCII");
        store(&text, &(wchar_t){input->text[at]}, unit);
    }
    return MATCHED;
}

// `format` follows the `[`. Returns what follows the `]`, or NULL if there is none.
static const unsigned char *read_set(const unsigned char *format, char set[256]) {
    int is_inverted = *format == '^';
    const unsigned char *first = format += is_inverted;
    memset(set, is_inverted, 256);
    for (; *format && (*format != ']' || format == first); format++) {
        int is_range = *format == '-' && format != first && format[1] && format[1] != ']' && format[-1] <= format[1];
        if (is_range) memset(set + format[-1], !is_inverted, format[1] - format[-1]);
        else set[*format] = !is_inverted;
    }
    return *format ? format + 1 : NULL;
}

static size_t read_number(const unsigned char **format) {
    size_t number = 0;
    while (is_digit(**format)) number = 10 * number + *(*format)++ - '0';
    return number;
}

static void *argument_at(va_list all, size_t position) {
    va_list rest;
    va_copy(rest, all);
    void *argument = NULL;
    while (position--) argument = va_arg(rest, void *);
    va_end(rest);
    return argument;
}

// Reads the size and the letter of a conversion.
static const unsigned char *read_type(const unsigned char *format, Conversion *conversion) {
    conversion->size = sizeof(int);
    format += conversion->allocates = *format == 'm';
    if (*format == 'h') {
        conversion->size = format[1] == 'h' ? 1 : 2;
        format += 3 - conversion->size;
    } else if (*format == 'l' || *format == 'L' || *format == 'q' || *format == 'j' || *format == 'z' || *format == 't') {
        int is_doubled = *format == 'l' && format[1] == 'l';
        conversion->size = 8;
        conversion->is_long_double = is_doubled || *format == 'L' || *format == 'q';
        format += 1 + is_doubled;
    }
    conversion->letter = *format;
    if (*format == 'p' || *format == 'S' || *format == 'C') conversion->size = 8, conversion->letter |= ' ';
    return format + (*format != '\0');
}

static enum Outcome match(Input *input, int letter) {
    int found = peek(input);
    return found == EOF ? ENDED : found == letter ? skip(input), MATCHED : MISMATCHED;
}

static enum Outcome convert(Input *input, const Conversion *conversion, size_t width, const unsigned char **format) {
    char letter = conversion->letter, set[256];
    if (!letter || (letter == '[' && !(*format = read_set(*format, set)))) return MISMATCHED;
    if (letter == 'n') return store(conversion, &input->taken, conversion->size), MATCHED;
    if (letter != 'c' && letter != '[') skip_spaces(input);
    if (letter != 'd' && letter != 'f' && !strchr("sciuoxXpaAeEFgG[%", letter)) return MISMATCHED;
    if (letter == '%' || peek(input) == EOF) return match(input, '%');
    input->width = width ?: letter == 'c' ? 1 : SIZE_MAX;
    input->length = 0;
    switch (letter) {
    case 'c': case 's': return read_text(input, conversion, NULL);
    case '[': return read_text(input, conversion, set);
    case 'i': return read_integer(input, conversion, 0);
    case 'o': return read_integer(input, conversion, 8);
    case 'd': case 'u': return read_integer(input, conversion, 10);
    case 'x': case 'X': case 'p': return read_integer(input, conversion, 16);
    default: return read_real(input, conversion);
    }
}

WEAK int vfscanf(FILE *file, const char *pattern, va_list all) {
    Input input;
    input.file = file, input.taken = 0, input.text = input.first, input.room = sizeof input.first;
    enum Outcome outcome = MATCHED;
    int stored = 0;
    va_list rest;
    va_copy(rest, all);
    for (const unsigned char *format = (const unsigned char *)pattern; outcome == MATCHED && *format;) {
        input.width = SIZE_MAX;
        int letter = *format++;
        if (letter != '%') {
            if (isspace(letter)) skip_spaces(&input);
            else outcome = match(&input, letter);
            continue;
        }
        size_t width = read_number(&format), position = *format == '$' ? format++, width : 0;
        Conversion conversion = {0};
        if (position || !width) {
            for (; *format == '*' || *format == '\'' || *format == 'I'; format++) conversion.is_skipped |= *format == '*';
            width = read_number(&format);
        }
        format = read_type(format, &conversion);
        conversion.is_skipped |= conversion.letter == '%';
        if (!conversion.is_skipped) conversion.target = position ? argument_at(all, position) : va_arg(rest, void *);
        outcome = convert(&input, &conversion, width, &format);
        stored += outcome == MATCHED && !conversion.is_skipped && conversion.letter != 'n';
    }
    va_end(rest);
    if (input.text != input.first) free(input.text);
    return outcome == ENDED && !stored ? EOF : stored;
}
