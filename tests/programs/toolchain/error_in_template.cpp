// ranks: 1
// finding: compile-error
#include <algorithm>
#include <vector>

struct Point { int x; };

int main() {
    std::vector<Point> points(3);
    std::sort(points.begin(), points.end()); // <- here
}
