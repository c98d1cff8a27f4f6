// ranks: 1
// finding: program-error
// says: out_of_range
#include <vector>

int main() {
    std::vector<int> values(3);
    return values.at(3); // <- here
}
