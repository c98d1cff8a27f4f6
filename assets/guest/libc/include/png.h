/* The part of libpng's interface that writes images. The calls that read are declared, so that the lab can say it lacks them. */
#pragma once
#include <limits.h>
#include <setjmp.h>
#include <stddef.h>
#include <stdio.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PNG_LIBPNG_VER_STRING "1.6.39"
#define PNG_LIBPNG_VER 10639
#define PNG_TEXT_SUPPORTED

#define PNG_COLOR_MASK_PALETTE 1
#define PNG_COLOR_MASK_COLOR 2
#define PNG_COLOR_MASK_ALPHA 4
#define PNG_COLOR_TYPE_GRAY 0
#define PNG_COLOR_TYPE_RGB 2
#define PNG_COLOR_TYPE_PALETTE 3
#define PNG_COLOR_TYPE_GRAY_ALPHA 4
#define PNG_COLOR_TYPE_GA 4
#define PNG_COLOR_TYPE_RGB_ALPHA 6
#define PNG_COLOR_TYPE_RGBA 6
#define PNG_MAX_PALETTE_LENGTH 256
#define PNG_INTERLACE_NONE 0
#define PNG_INTERLACE_ADAM7 1
#define PNG_COMPRESSION_TYPE_BASE 0
#define PNG_COMPRESSION_TYPE_DEFAULT 0
#define PNG_FILTER_TYPE_BASE 0
#define PNG_FILTER_TYPE_DEFAULT 0
#define PNG_NO_FILTERS 0
#define PNG_FILTER_NONE 0x08
#define PNG_ALL_FILTERS 0xf8
#define PNG_FILLER_BEFORE 0
#define PNG_FILLER_AFTER 1
#define PNG_FREE_ALL 0xffff
#define PNG_INFO_tRNS 0x10
#define PNG_TEXT_COMPRESSION_NONE (-1)

#define PNG_TRANSFORM_IDENTITY 0
#define PNG_TRANSFORM_STRIP_16 0x1
#define PNG_TRANSFORM_PACKING 0x4
#define PNG_TRANSFORM_EXPAND 0x10
#define PNG_TRANSFORM_INVERT_MONO 0x20
#define PNG_TRANSFORM_BGR 0x80
#define PNG_TRANSFORM_SWAP_ENDIAN 0x200
#define PNG_TRANSFORM_STRIP_FILLER_BEFORE 0x800
#define PNG_TRANSFORM_STRIP_FILLER_AFTER 0x1000

typedef unsigned char png_byte, *png_bytep, **png_bytepp;
typedef const png_byte *png_const_bytep;
typedef unsigned short png_uint_16;
typedef unsigned png_uint_32;
typedef int png_int_32;
typedef size_t png_size_t, png_alloc_size_t;
typedef void *png_voidp;
typedef char *png_charp;
typedef const char *png_const_charp;
typedef struct png_struct_def png_struct, *png_structp, **png_structpp;
typedef struct png_info_def png_info, *png_infop, **png_infopp;
typedef struct { png_byte red, green, blue; } png_color, *png_colorp;
typedef struct { int compression; png_charp key, text; size_t text_length, itxt_length; png_charp lang, lang_key; } png_text, *png_textp;
typedef void (*png_error_ptr)(png_structp, png_const_charp);

jmp_buf *png_set_longjmp_fn(png_structp, void (*)(jmp_buf, int), size_t);
static __inline__ void __png_jump(jmp_buf __to, int __value) { longjmp(__to, __value); }
#define png_jmpbuf(png) (*png_set_longjmp_fn(png, __png_jump, sizeof(jmp_buf)))

png_structp png_create_write_struct(png_const_charp, png_voidp, png_error_ptr, png_error_ptr);
png_infop png_create_info_struct(png_structp);
void png_destroy_info_struct(png_structp, png_infopp);
void png_destroy_write_struct(png_structpp, png_infopp);
png_voidp png_malloc(png_structp, png_alloc_size_t);
png_voidp png_calloc(png_structp, png_alloc_size_t);
void png_free(png_structp, png_voidp);
void png_free_data(png_structp, png_infop, png_uint_32, int);
void png_error(png_structp, png_const_charp) __attribute__((__noreturn__));
void png_init_io(png_structp, FILE *);
void png_set_IHDR(png_structp, png_infop, png_uint_32, png_uint_32, int, int, int, int, int);
void png_set_PLTE(png_structp, png_infop, const png_color *, int);
void png_set_text(png_structp, png_infop, const png_text *, int);
void png_set_filter(png_structp, int, int);
void png_set_compression_level(png_structp, int);
void png_set_packing(png_structp);
void png_set_invert_mono(png_structp);
void png_set_bgr(png_structp);
void png_set_swap(png_structp);
void png_set_filler(png_structp, png_uint_32, int);
int png_set_interlace_handling(png_structp);
void png_set_rows(png_structp, png_infop, png_bytepp);
size_t png_get_rowbytes(png_structp, png_infop);
void png_write_info(png_structp, png_infop);
void png_write_row(png_structp, png_const_bytep);
void png_write_rows(png_structp, png_bytepp, png_uint_32);
void png_write_image(png_structp, png_bytepp);
void png_write_end(png_structp, png_infop);
void png_write_png(png_structp, png_infop, int, png_voidp);

int png_sig_cmp(png_const_bytep, size_t, size_t);
png_structp png_create_read_struct(png_const_charp, png_voidp, png_error_ptr, png_error_ptr);
void png_destroy_read_struct(png_structpp, png_infopp, png_infopp);
void png_read_info(png_structp, png_infop);
void png_read_image(png_structp, png_bytepp);
void png_read_png(png_structp, png_infop, int, png_voidp);
png_bytepp png_get_rows(png_structp, png_infop);

#ifdef __cplusplus
}
#endif
