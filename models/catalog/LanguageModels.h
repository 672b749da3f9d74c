#pragma once

#include "models/base/Result.h"
#include "models/job/FineTune.h"

namespace tw {

/// The models in `resources/models.json`.
const QList<ModelShape>& knownModels();

/// A known model by name, in any case and with or without its publisher, or a parameter count such as `13B`.
/// For a count, the shape is that of the nearest known dense model, scaled.
Result<ModelShape> modelNamed(const QString& text);

/// From a Hugging Face config.json.
Result<ModelShape> modelFromConfig(const QByteArray& json, const QString& name);

} // namespace tw
