// Passes the steps of synchronisation to the race checker.
#include "races.h"

int mpilab_seeks_races;

void mpilab_race_step(enum RaceStep step, const void *object, size_t number) { (void)step, (void)object, (void)number; }
