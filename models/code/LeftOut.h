#pragma once

#include <QString>

namespace tw {

/// A file or folder of a project that is not packed.
struct LeftOut {
    enum class Reason {
        Ignored,
        Excluded,
        NotImported, ///< Only the script and its imports are taken from this folder.
        VersionControl,
        Environment,
        Cache,
        KeyName, ///< Named as keys and sign-in settings are.
        Key,     ///< Seen to hold one.
        Secret,
        OwnFile, ///< Written by Trainwright. Packing it would change the hash that it names.
        OutsideLink,
        Unpackable,
    };

    QString path;
    Reason reason = Reason::Ignored;
    bool isFolder = false;
    qint64 bytes = 0;
    bool isLarger = false; ///< Counting stopped early.
    bool looksLikeData = false;

    bool canBeIncluded() const;
    QString describeReason() const;
    bool operator==(const LeftOut&) const = default;
};

} // namespace tw
