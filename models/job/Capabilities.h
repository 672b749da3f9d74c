#pragma once

#include "models/job/Field.h"
#include "models/job/Text.h"

namespace tw {

struct AllowedValue {
    QString value;
    QString label;
    QString help;
};

/// A field that only one service has. It lives in the extras, and one generic form draws it.
struct ServiceField {
    enum class Kind { Text, Number, Flag, Duration, AllowedValue, Pairs };
    Field field;
    Kind kind = Kind::Text;
    QString label;
    QString help;
    QString example;
    QList<AllowedValue> choices;
    bool isEssential = false; ///< Shown among the main fields of its step, and not folded away.
};

/// A service's own help and example for a field that all have.
struct Hint {
    QString help;
    QString example;
};

/// What a service can do. Pages and shared rules ask this, and never which service it is.
struct Capabilities {
    QString name;
    QString vendor = "Google";
    QString program = "gcloud";       ///< The vendor's command.
    bool programRetypesValues = true; ///< It reads a config's unquoted `no` or `010` as something other than text.

    QString description;
    QString needs = tr("You need a Google Cloud project with billing, and a storage bucket in it.");
    QList<Role> roles;            ///< Every job has the first.
    bool namedTiers = false;      ///< Tiers are sent by name; otherwise they are presets that expand to pools.
    bool runtimeVersions = false; ///< Python code names a runtime; otherwise it names a prebuilt image.
    bool environment = false;
    bool runsProjects = false;

    bool uniqueNames = false; ///< A name can be used only once.

    bool sizesByHand = false; ///< A pool with no machine type gives cores and memory instead.
    QList<FieldId> lacks;
    Role tpuRole = Role::Master;
    QList<AllowedValue> capacities; ///< The first is the default.
    QString storageMount;           ///< Where a job sees buckets as folders, if it does.
    QString outputArgument;         ///< The option by which the service tells the code its output folder, if it does.
    QString reservationPath;        ///< Within a pool's extras.
    QMap<FieldId, Hint> hints;
    QList<ServiceField> serviceFields;

    bool has(FieldId field) const { return !lacks.contains(field); }
};

} // namespace tw
