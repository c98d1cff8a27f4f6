#define START 21
