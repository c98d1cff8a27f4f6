// libpng's calls for writing. They collect the rows as a PNG file has them, and `src/guest/png.rs` makes the file.
#include "lab.h"
#include <png.h>

struct png_info_def {
    png_uint_32 width, height;
    int depth, colour_type, colours;
    png_color palette[PNG_MAX_PALETTE_LENGTH];
    png_bytepp rows;
};

struct png_struct_def {
    jmp_buf target;
    void (*jump)(jmp_buf, int);
    png_error_ptr on_error;
    FILE *file;
    int transforms;
    png_info image;
    png_bytep pixels;
    png_uint_32 rows;
};

void png_error(png_structp png, png_const_charp what) {
    if (png->on_error) png->on_error(png, what);
    fprintf(stderr, "libpng error: %s\n", what);
    if (png->jump) png->jump(png->target, 1);
    abort();
}

jmp_buf *png_set_longjmp_fn(png_structp png, void (*jump)(jmp_buf, int), size_t) { return png->jump = jump, &png->target; }

png_structp png_create_write_struct(png_const_charp, png_voidp, png_error_ptr on_error, png_error_ptr) {
    png_structp png = calloc(1, sizeof *png);
    if (png) png->on_error = on_error;
    return png;
}

png_infop png_create_info_struct(png_structp png) { return png ? calloc(1, sizeof(png_info)) : NULL; }

void png_destroy_info_struct(png_structp, png_infopp info) {
    if (info) free(*info), *info = NULL;
}

void png_destroy_write_struct(png_structpp png, png_infopp info) {
    if (!png || !*png) return;
    png_destroy_info_struct(*png, info);
    free((*png)->pixels), free(*png), *png = NULL;
}

png_voidp png_malloc(png_structp png, size_t size) { return malloc(size) ?: (png_error(png, "Out of memory"), NULL); }
png_voidp png_calloc(png_structp png, size_t size) { return memset(png_malloc(png, size), 0, size); }
void png_free(png_structp, png_voidp memory) { free(memory); }
void png_init_io(png_structp png, FILE *file) { png->file = file; }
void png_set_rows(png_structp, png_infop info, png_bytepp rows) { info->rows = rows; }

// These change nothing in the picture.
void png_free_data(png_structp, png_infop, png_uint_32, int) {}
void png_set_text(png_structp, png_infop, const png_text *, int) {}
void png_set_filter(png_structp, int, int) {}
void png_set_compression_level(png_structp, int) {}
int png_set_interlace_handling(png_structp) { return 1; }

void png_set_packing(png_structp png) { png->transforms |= PNG_TRANSFORM_PACKING; }
void png_set_invert_mono(png_structp png) { png->transforms |= PNG_TRANSFORM_INVERT_MONO; }
void png_set_bgr(png_structp png) { png->transforms |= PNG_TRANSFORM_BGR; }
void png_set_swap(png_structp png) { png->transforms |= PNG_TRANSFORM_SWAP_ENDIAN; }

void png_set_filler(png_structp png, png_uint_32, int place) {
    png->transforms |= place == PNG_FILLER_AFTER ? PNG_TRANSFORM_STRIP_FILLER_AFTER : PNG_TRANSFORM_STRIP_FILLER_BEFORE;
}

static int channels_of(int colour_type) { return colour_type >= 0 && colour_type < 7 ? "\1\0\3\1\2\0\4"[colour_type] : 0; }

void png_set_IHDR(png_structp png, png_infop info, png_uint_32 width, png_uint_32 height, int depth, int colour_type, int, int, int) {
    enum { LONGEST_SIDE = 1000000 };
    int least = channels_of(colour_type) > 1 ? 8 : 1, most = colour_type == PNG_COLOR_TYPE_PALETTE ? 8 : 16;
    int has_size = width && height && width <= LONGEST_SIDE && height <= LONGEST_SIDE;
    if (!has_size || !channels_of(colour_type) || depth < least || depth > most || depth & (depth - 1)) png_error(png, "Invalid IHDR data");
    info->width = width, info->height = height, info->depth = depth, info->colour_type = colour_type;
}

void png_set_PLTE(png_structp png, png_infop info, const png_color *palette, int colours) {
    if (colours < 0 || colours > PNG_MAX_PALETTE_LENGTH) png_error(png, "Invalid palette length");
    uses(MEMORY, palette, colours * sizeof *palette, READ);
    memcpy(info->palette, palette, (info->colours = colours) * sizeof *palette);
}

size_t png_get_rowbytes(png_structp, png_infop info) { return ((size_t)info->width * channels_of(info->colour_type) * info->depth + 7) / 8; }

void png_write_info(png_structp png, png_infop info) {
    if (!info->width) png_error(png, "Invalid IHDR data");
    if (info->colour_type == PNG_COLOR_TYPE_PALETTE && !info->colours) png_error(png, "Valid palette required for paletted images");
    png->image = *info;
    png->pixels = png->pixels ?: png_calloc(png, png_get_rowbytes(png, info) * info->height);
}

void png_write_row(png_structp png, png_const_bytep row) {
    if (!png->pixels) png_error(png, "png_write_info was never called before png_write_row");
    if (png->rows == png->image.height) return;
    int transforms = png->transforms, depth = png->image.depth, type = png->image.colour_type, channels = channels_of(type);
    size_t width = png->image.width, length = png_get_rowbytes(png, &png->image), size = depth / 8;
    png_bytep to = png->pixels + png->rows++ * length;
    if (depth < 8) {
        int packs = transforms & PNG_TRANSFORM_PACKING;
        uses(MEMORY, row, packs ? width : length, READ);
        if (!packs) memcpy(to, row, length);
        for (size_t x = 0; packs && x < width; x++) to[x * depth / 8] |= (depth == 1 ? row[x] != 0 : row[x] % (1 << depth)) << (8 - depth - x * depth % 8);
    } else {
        int has_filler = channels % 2 && transforms & (PNG_TRANSFORM_STRIP_FILLER_BEFORE | PNG_TRANSFORM_STRIP_FILLER_AFTER);
        int first = has_filler && transforms & PNG_TRANSFORM_STRIP_FILLER_BEFORE, swaps = size == 2 && transforms & PNG_TRANSFORM_SWAP_ENDIAN;
        uses(MEMORY, row, width * (channels + has_filler) * size, READ);
        for (size_t at = 0; at < length; at++) {
            size_t x = at / size / channels, channel = at / size % channels;
            if (transforms & PNG_TRANSFORM_BGR && channels > 2 && channel < 3) channel = 2 - channel;
            to[at] = row[(x * (channels + has_filler) + first + channel) * size + (at % size ^ swaps)];
        }
    }
    if (transforms & PNG_TRANSFORM_INVERT_MONO && !(type & PNG_COLOR_MASK_COLOR))
        for (size_t at = 0; at < length; at++) to[at] ^= channels == 1 || at / size % 2 == 0 ? 0xff : 0;
}

void png_write_rows(png_structp png, png_bytepp rows, png_uint_32 count) {
    uses(MEMORY, rows, count * sizeof *rows, READ);
    for (png_uint_32 row = 0; row < count; row++) png_write_row(png, rows[row]);
}

void png_write_image(png_structp png, png_bytepp rows) { png_write_rows(png, rows, png->image.height); }

void png_write_end(png_structp png, png_infop) {
    if (png->rows < png->image.height || !png->pixels) png_error(png, "No IDATs written into file");
    png_info *image = &png->image;
    size_t row_bytes = png_get_rowbytes(png, image), room = (row_bytes + 1) * image->height * 9 / 8 + sizeof image->palette + 256;
    png_bytep file = png_malloc(png, room);
    size_t length = mpilab_encode_png(file, room, png->pixels, row_bytes, image->width, image->height, image->depth, image->colour_type,
                                      image->palette, image->colours);
    uses(A_FILE, png->file, 1, READ);
    int is_written = length <= room && fwrite(file, 1, length, png->file) == length;
    free(file);
    if (!is_written) png_error(png, "Write Error");
}

void png_write_png(png_structp png, png_infop info, int transforms, png_voidp) {
    if (!info->rows) png_error(png, "no rows for png_write_image to write");
    png->transforms |= transforms;
    png_write_info(png, info);
    png_write_image(png, info->rows);
    png_write_end(png, info);
}
