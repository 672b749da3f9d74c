#pragma once

#include "models/job/Field.h"

namespace tw {

struct Choice {
    QString value;
    QString label;
    QString help;
};

/// A field that only one service has. It lives in the extras, and one generic form draws it.
struct FurtherField {
    enum class Kind { Text, Number, Flag, Duration };
    Field field;
    Kind kind = Kind::Text;
    QString label;
    QString help;
};

/// What a service can do. Pages and shared rules ask this, and never which service it is.
struct Offer {
    QString name;
    QString description;
    QList<Role> roles;
    bool namedTiers = false;      ///< Tiers are sent by name; otherwise they are presets that expand to pools.
    bool runtimeVersions = false; ///< Python code names a runtime; otherwise it names a prebuilt image.
    bool environment = false;
    bool projects = true;
    bool timeLimits = true;
    bool uniqueNames = false; ///< A name can be used only once.

    Role tpuRole = Role::Master;
    QList<Choice> capacities; ///< The first is the default.
    QString storageMount;     ///< Where a job sees buckets as folders, if it does.
    QString outputArgument;   ///< The option by which the service tells the code its output folder, if it does.
    QString reservationPath;  ///< Within a pool's extras.
    QString outputHelp;
    QList<FurtherField> furtherFields;
};

} // namespace tw
