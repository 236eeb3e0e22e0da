// A greedy Cellularena bot with one organism. Each turn it scores every organ that it could grow
// beside itself, and grows the best. docs/cellularena.md has the rules and the protocol.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// Returns the variable WEIGHT_<name> if tune has set it, and otherwise the value.
inline double tune(const std::string& name, double value, double /*min*/, double /*max*/) {
    if (const char* text = std::getenv(("WEIGHT_" + name).c_str())) {
        std::istringstream in(text);
        in.imbue(std::locale::classic());
        in >> value;
    }
    return value;
}

// The first guess is that every good thing is worth the same.
const double HARVEST = tune("harvest", 1.0, 0, 8);   // a harvester that faces a source, shared among those of its protein
const double EAT = tune("eat", 1.0, -3, 3);          // growing onto a source
const double SPOIL = tune("spoil", -1.0, -8, 0);     // growing onto a source that we harvest
const double KILL = tune("kill", 1.0, 0, 8);         // a tentacle that faces an enemy
const double THRIFT = tune("thrift", 1.0, 0, 4);     // each protein spent, as a share of its stock
const double ADVANCE = tune("advance", 0.0, -1, 1);  // each step nearer to the enemy

using Proteins = std::array<int, 4>;

struct Organ { const char* type; Proteins cost; };
const Organ ORGANS[] = {{"BASIC", {1, 0, 0, 0}}, {"HARVESTER", {0, 0, 1, 1}}, {"TENTACLE", {0, 1, 1, 0}}, {"SPORER", {0, 1, 0, 1}}};

struct Way { char name; int dx, dy; };
const Way WAYS[] = {{'N', 0, -1}, {'E', 1, 0}, {'S', 0, 1}, {'W', -1, 0}};

enum Owner { NOBODY = -1, ENEMY = 0, US = 1 };

struct Cell {
    int x = 0, y = 0, id = 0, owner = NOBODY;
    int protein = -1;  // of a source
    std::string type;
    char facing = 'X';
    bool blocked = false, harvested = false;
};

struct Board {
    int width = 0, height = 0;
    std::vector<Cell> cells;
    Cell outside;
    Proteins stock{}, income{};

    Cell& beside(const Cell& cell, const Way& way) {
        int x = cell.x + way.dx, y = cell.y + way.dy;
        return x < 0 || x >= width || y < 0 || y >= height ? outside : cells[y * width + x];
    }

    bool readTurn() {
        cells.assign(width * height, Cell());
        for (int i = 0; i < width * height; i++) cells[i].x = i % width, cells[i].y = i / width;
        outside.blocked = true;
        int count = 0, unused;
        for (std::cin >> count; count > 0; count--) {
            Cell cell;
            std::cin >> cell.x >> cell.y >> cell.type >> cell.owner >> cell.id >> cell.facing >> unused >> unused;
            if (cell.type.size() == 1) cell.protein = cell.type[0] - 'A';
            cell.blocked = cell.protein < 0;
            cells[cell.y * width + cell.x] = cell;
        }
        for (int& amount : stock) std::cin >> amount;
        for (int i = 0; i < 5; i++) std::cin >> unused;  // the enemy's stock, and our one organism
        markFacedCells();
        return bool(std::cin);
    }

    void markFacedCells() {
        income = {};
        for (const Cell& cell : cells) {
            for (const Way& way : WAYS) {
                if (way.name != cell.facing) continue;
                Cell& faced = beside(cell, way);
                if (cell.owner == ENEMY && cell.type == "TENTACLE") faced.blocked = true;
                if (cell.owner == US && cell.type == "HARVESTER" && faced.protein >= 0 && !faced.harvested) {
                    faced.harvested = true;
                    income[faced.protein]++;
                }
            }
        }
    }

    double placeScore(const Cell& target) const {
        int nearest = width + height;
        for (const Cell& cell : cells) {
            if (cell.owner == ENEMY) nearest = std::min(nearest, std::abs(cell.x - target.x) + std::abs(cell.y - target.y));
        }
        return (target.harvested ? SPOIL : target.protein >= 0 ? EAT : 0) - ADVANCE * nearest;
    }

    double organScore(const Organ& organ, const Cell& faced) const {
        double score = 0;
        for (int p = 0; p < 4; p++) {
            if (organ.cost[p] > stock[p]) return -HUGE_COST;
            if (organ.cost[p] > 0) score -= THRIFT / stock[p];
        }
        if (organ.type[0] == 'H' && faced.protein >= 0 && !faced.harvested) score += HARVEST / (1 + income[faced.protein]);
        if (organ.type[0] == 'T' && faced.owner == ENEMY) score += KILL;
        return score;
    }

    std::string bestCommand() {
        std::string best = "WAIT";
        double bestScore = -HUGE_COST / 2;
        for (const Cell& parent : cells) {
            if (parent.owner != US) continue;
            for (const Way& step : WAYS) {
                const Cell& target = beside(parent, step);
                if (target.blocked) continue;
                double place = placeScore(target);
                for (const Organ& organ : ORGANS) {
                    for (const Way& facing : WAYS) {
                        double score = place + organScore(organ, beside(target, facing));
                        if (score <= bestScore) continue;
                        bestScore = score;
                        best = "GROW " + std::to_string(parent.id) + " " + std::to_string(target.x) + " " +
                               std::to_string(target.y) + " " + organ.type + " " + facing.name;
                    }
                }
            }
        }
        return best;
    }

    static constexpr double HUGE_COST = 1e9;  // of an organ that we cannot pay for
};

int main() {
    std::ios::sync_with_stdio(false);
    Board board;
    std::cin >> board.width >> board.height;
    while (board.readTurn()) std::cout << board.bestCommand() << std::endl;
}
