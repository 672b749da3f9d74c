#pragma once

#include "models/base/Result.h"
#include "models/job/Finding.h"

#include <QSet>

namespace tw {

constexpr qsizetype maxSourceBytes = qsizetype(5) * 1024 * 1024;
constexpr qsizetype maxNesting = 100;
constexpr qsizetype maxNodes = 200'000;

Failure tooDeep(int line);
Failure tooManyValues(int line);

struct ParsedText {
    Tree tree;
    QList<Finding> findings; ///< About the text itself, such as a key given twice.
};

/// Builds a tree from a parser's events, within limits that keep hostile input cheap. Throws Failure beyond them.
class TreeBuilder {
public:
    void open(Tree collection, int line);
    /// Ends the innermost collection and returns it, for the caller to `add`.
    Tree close();
    void add(Tree node);
    /// Counts a node that is about to be added again through an alias.
    void charge(const Tree& node, int line);
    ParsedText finish() { return std::move(m_parsed); }

private:
    struct Level {
        Tree collection;
        std::optional<Tree> key;
        QSet<QString> seen;
        std::vector<Tree> merges;
    };

    void addEntry(Level& level, Tree value);
    void count(qsizetype depth, int line);
    void chargeAt(const Tree& node, qsizetype depth, int line);

    std::vector<Level> m_open;
    ParsedText m_parsed;
    qsizetype m_nodes = 0;
    qsizetype m_aliasedText = 0;
};

} // namespace tw
