#pragma once

#include "models/base/Option.h"
#include "models/code/CodeFacts.h"
#include "models/services/Service.h"

namespace tw {

/// The entries of the wizard's drop-down lists.
QList<Option> acceleratorOptions(const Hardware& hardware, const Job& job, const Service& service);
QList<Option> acceleratorCountOptions(const Hardware& hardware, const Catalog& catalog);
QList<Option> topologyOptions(const Hardware& hardware, const Catalog& catalog);
QList<Option> diskOptions(const Hardware& hardware, const Catalog& catalog);
QList<Option> regionOptions(const Job& job, const Service& service);
QList<Option> imageOptions(const Job& job, const Service& service);
QList<Option> projectImageOptions(const Job& job, const CodeFacts& facts, const Service& service);
QList<Option> runtimeOptions(const Job& job, const Catalog& catalog);
QList<Option> pythonOptions(const Job& job, const Catalog& catalog);

} // namespace tw
