// Usage: gen seeds.txt. Writes in/0000.txt, in/0001.txt and so on, one for each seed.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>

int main(int argc, char** argv) {
    std::ifstream seeds(argc == 2 ? argv[1] : "");
    if (!seeds) {
        std::fprintf(stderr, "usage: gen seeds.txt\n");
        return 1;
    }
    std::filesystem::create_directory("in");
    int index = 0;
    for (unsigned long long seed; seeds >> seed; index++) {
        std::mt19937_64 random(seed);
        char path[32];
        std::snprintf(path, sizeof path, "in/%04d.txt", index);
        std::ofstream out(path);
        const int houses = 60 + random() % 61;
        out << houses << '\n';
        for (int i = 0; i < houses; i++) {
            const int x = random() % 1001, y = random() % 1001, fee = 20 + random() % 281;
            out << x << ' ' << y << ' ' << fee << '\n';
        }
    }
}
