#pragma once

#include "models/code/CodeFacts.h"

#include <QFile>

#include <functional>
#include <memory>

namespace tw {

/// The same code always gives the same bytes, and so the same hash.
struct PackedCode {
    CodeFacts facts;                ///< With the hash.
    std::shared_ptr<QFile> archive; ///< Open for reading.
};

/// Given the bytes packed so far, and in all.
using PackProgress = std::function<void(qint64, qint64)>;

/// Reads the code afresh, and packs it into a temporary file.
Result<PackedCode> packCode(const CodeSource& source, const Cancellation& cancelled, const PackProgress& progress = {});

/// Packs code that has just been read.
Result<PackedCode> packReadCode(const CodeFacts& facts, const Cancellation& cancelled,
                                const PackProgress& progress = {});

/// The facts with their archive's hash, or with the reason that it can't be made. Nothing is written.
CodeFacts withHash(CodeFacts facts, const Cancellation& cancelled, const PackProgress& progress = {});

} // namespace tw
