#include <mpi.h>
#include <png.h>

static void save(const char *name, int depth, int type, int transforms, png_bytep top, png_bytep bottom) {
    png_color palette[] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {0, 0, 0}, {255, 255, 255}};
    png_bytep rows[] = {top, bottom};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png))) {
        fputs("came back\n", stderr);
    } else {
        png_set_IHDR(png, info, 3, 2, depth, type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette, 5);
        FILE *file = fopen(name, "wb");
        png_init_io(png, file);
        png_set_rows(png, info, rows);
        png_write_png(png, info, transforms, NULL);
        fclose(file);
    }
    png_destroy_write_struct(&png, &info);
}

static void print(const char *name, const char *text) {
    FILE *file = fopen(name, "w");
    fputs(text, file);
    fclose(file);
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        png_byte rgb[2][9] = {{255, 0, 0, 0, 255, 0, 0, 0, 255}, {0, 0, 0, 255, 255, 255}}, indices[2][3] = {{0, 1, 2}, {3, 4, 3}};
        png_uint_16 bgrx[2][12] = {{0, 0, 0xfff0, 7, 0, 0xfff0, 0, 7, 0xfff0, 0, 0, 7}, {0, 0, 0, 7, 0xfff0, 0xfff0, 0xfff0, 7}};
        int transforms = PNG_TRANSFORM_BGR | PNG_TRANSFORM_SWAP_ENDIAN | PNG_TRANSFORM_STRIP_FILLER_AFTER;
        save("rgb.png", 8, PNG_COLOR_TYPE_RGB, PNG_TRANSFORM_IDENTITY, rgb[0], rgb[1]);
        save("bgr16.png", 16, PNG_COLOR_TYPE_RGB, transforms, (png_bytep)bgrx[0], (png_bytep)bgrx[1]);
        save("palette.png", 4, PNG_COLOR_TYPE_PALETTE, PNG_TRANSFORM_PACKING, indices[0], indices[1]);
        save("never.png", 4, PNG_COLOR_TYPE_RGB, PNG_TRANSFORM_IDENTITY, rgb[0], rgb[1]);
        print("text.ppm", "P3\n3 2\n1\n1 0 0 0 1 0 0 0 1\n0 0 0 1 1 1 0 0 0\n");
        print("short.pgm", "P2\n2 2\n9\n1 2 3\n");
        print("wrong.bmp", "no image");
        print("curve.csv", "t,<b>u</b>,v\n0,-1,4\n1,0.5,1\n2,2,0\n");
    }
    MPI_Finalize();
}
