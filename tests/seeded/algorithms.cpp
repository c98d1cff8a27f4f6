// The results that the standard leaves to the library: random distributions, hashes, and the order of equal elements.
#include "dice.h"
#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <random>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

using namespace std;

template <class Distribution> static void draw(const char *name, Distribution distribution) {
    mt19937 narrow(bits());
    default_random_engine small(bits() >> 40);
    mt19937_64 wide(bits());
    cout << name;
    for (int count = 0; count < 3; count++) cout << " " << distribution(narrow);
    for (int count = 0; count < 3; count++) cout << " " << distribution(small);
    cout << " " << distribution(wide) << "\n";
}
#define DRAW(name, ...) draw(#name, name(__VA_ARGS__))

static void draw_all() {
    double a = (1 + below(300)) / 100.0, b = (1 + below(900)) / 10.0, p = (1 + below(99)) / 100.0;
    int n = 1 + below(200);
    vector<double> edges{0, a, a + b, 200}, weights{a, p, b, 1};
    DRAW(uniform_int_distribution<>, -n, n), DRAW(uniform_real_distribution<>, a, a + b), DRAW(uniform_real_distribution<float>, 0, 1);
    DRAW(bernoulli_distribution, p), DRAW(normal_distribution<>, b, a), DRAW(exponential_distribution<>, a);
    DRAW(lognormal_distribution<>, p, a), DRAW(cauchy_distribution<>, b, a), DRAW(weibull_distribution<>, a, b);
    DRAW(extreme_value_distribution<>, b, a), DRAW(gamma_distribution<>, a, b), DRAW(chi_squared_distribution<>, b);
    DRAW(student_t_distribution<>, b), DRAW(fisher_f_distribution<>, a + 1, b + 1), DRAW(geometric_distribution<>, p);
    DRAW(poisson_distribution<>, a), DRAW(poisson_distribution<>, b), DRAW(binomial_distribution<>, n, p);
    DRAW(negative_binomial_distribution<>, n, p), DRAW(discrete_distribution<>, weights.begin(), weights.end());
    DRAW(piecewise_constant_distribution<>, edges.begin(), edges.end(), weights.begin());
    DRAW(piecewise_linear_distribution<>, edges.begin(), edges.end(), weights.begin());
}

struct Item {
    int key, place;
    bool operator<(const Item &other) const { return key < other.key; }
};

static void show(const char *name, const vector<Item> &items) {
    cout << name;
    for (Item item : items) cout << " " << item.place;
    cout << "\n";
}

static void order_all() {
    vector<Item> items(1 + below(below(2) ? 20 : 120)), copy;
    int keys = 1 + below(12), middle = below(items.size());
    for (int place = 0; place < (int)items.size(); place++) items[place] = {below(keys), place};
    mt19937 engine(bits());
#define ORDER(name, ...) copy = items, name(copy.begin(), __VA_ARGS__), show(#name, copy)
    ORDER(sort, copy.end()), ORDER(stable_sort, copy.end()), ORDER(make_heap, copy.end()), ORDER(shuffle, copy.end(), engine);
    ORDER(nth_element, copy.begin() + middle, copy.end()), ORDER(partial_sort, copy.begin() + middle + 1, copy.end());
    ORDER(partition, copy.end(), [](Item item) { return item.key % 2; });
    copy.clear(), sample(items.begin(), items.end(), back_inserter(copy), middle, engine), show("sample", copy);
    priority_queue<Item> queue;
    for (Item item : items) queue.push(item);
    for (copy.clear(); !queue.empty(); queue.pop()) copy.push_back(queue.top());
    show("priority_queue", copy);
}

template <class Table> static void show_table(const Table &table) {
    cout << "table";
    for (auto &[key, value] : table) cout << " " << key << "=" << value;
    cout << "\n";
}

static void hash_all() {
    unordered_map<string, int> words;
    unordered_map<int, int> numbers{{5, 1}, {18, 2}, {3, 3}};
    if (below(2)) numbers.reserve(below(300));
    for (int count = below(80); count--;) {
        char word[32] = "";
        add_digits(word, below(below(2) ? 3 : 20), "abc");
        words[word]++;
        int key = below(200) - 20;
        if (below(5)) numbers.insert({key, count});
        else numbers.erase(key);
    }
    auto copy = words;
    show_table(words), show_table(copy), show_table(numbers);
    unordered_map<int, int> assigned{{1, 1}};
    show_table(assigned = numbers);
    vector<pair<int, int>> pairs(numbers.begin(), numbers.end());
    show_table(unordered_map<int, int>(pairs.begin(), pairs.end()));
    double real = some_real();
    cout << "hash " << hash<double>()(real) << " " << hash<float>()(real) << " " << hash<long>()(some_integer()) << "\n";
    for (auto &[word, count] : map(words.begin(), words.end())) cout << hash<string>()(word) % 1000 << " ";
    cout << "\n";
}

template <class Call> static void fail(Call call) {
    try {
        call();
    } catch (const exception &error) {
        cout << error.what() << "\n";
    }
}

int main(int, char **argv) {
    for (int cases = start(argv) / 50; cases--;) draw_all(), order_all(), hash_all();
    fail([] { (void)vector<int>(3).at(5); });
    fail([] { (void)vector<int>(-1); });
    fail([] { (void)map<int, int>().at(1); });
    fail([] { (void)string("abc").substr(4); });
}
