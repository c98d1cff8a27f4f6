#include "timed.h"

enum { N = 1000 };
typedef struct {
    double x, y, z, vx, vy, vz, mass;
} Body;

int main(void) {
    Body *body = calloc(N, sizeof *body);
    for (int i = 0; i < N; i++) body[i] = (Body){rand() % 1000, rand() % 1000, rand() % 1000, .mass = 1 + i % 5};
    start();
    for (int step = 0; step < 10; step++) {
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++) {
                if (i == j) continue;
                double dx = body[j].x - body[i].x, dy = body[j].y - body[i].y, dz = body[j].z - body[i].z;
                double distance = sqrt(dx * dx + dy * dy + dz * dz + 1e-9), pull = body[j].mass / (distance * distance * distance);
                body[i].vx += pull * dx, body[i].vy += pull * dy, body[i].vz += pull * dz;
            }
        for (int i = 0; i < N; i++) body[i].x += body[i].vx, body[i].y += body[i].vy, body[i].z += body[i].vz;
    }
    return finish(body[0].x + body[N - 1].y);
}
