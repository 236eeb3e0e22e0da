// Usage: vis INPUT OUTPUT. Prints the score of a tour, or why it is invalid and a score of 0.
#include <cmath>
#include <fstream>
#include <iostream>
#include <vector>

struct House {
    int x = 500, y = 500, fee = 0;
    bool served = false;
};

long leg(const House& a, const House& b) { return std::lround(std::hypot(a.x - b.x, a.y - b.y)); }

int invalid(const char* why) {
    std::cout << why << "\nScore = 0\n";
    return 0;
}

int main(int argc, char** argv) {
    std::ifstream input(argc == 3 ? argv[1] : ""), output(argc == 3 ? argv[2] : "");
    int count, stops;
    if (!(input >> count)) {
        std::cerr << "usage: vis INPUT OUTPUT\n";
        return 1;
    }
    std::vector<House> houses(count);
    for (House& house : houses) input >> house.x >> house.y >> house.fee;

    if (!(output >> stops) || stops < 0) return invalid("no number of stops");
    long cost = 0;
    House at;
    for (int next; stops > 0; stops--) {
        if (!(output >> next) || next < 0 || next >= count) return invalid("no such house");
        if (houses[next].served) return invalid("a house is visited twice");
        houses[next].served = true;
        cost += leg(at, houses[next]);
        at = houses[next];
    }
    cost += leg(at, House{});
    for (const House& house : houses) cost += house.served ? 0 : house.fee;
    std::cout << "Score = " << std::lround(1e9 / (1000 + cost)) << '\n';
}
