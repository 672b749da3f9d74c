#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// The job in plain words: a heading and a sentence or two for each part. Secrets are masked.
QList<NamedValue> summarize(const Job& job, const ServiceRegistry& registry);

/// A line for each role.
QString describeCluster(const Job& job, const Service& service);

/// What a tuning job searches; empty if that is not known.
QString describeStudy(const Job& job, const Service& service);

/// The paths, in the request's body, of the fields that are kept although no form shows them.
QStringList keptFields(const Job& job, const Service& service);

/// A finding's sentence for a list, where it does not stand beside its field: with its role first, if there are
/// several.
QString placedMessage(const Finding& finding, const Job& job);

/// A few words for the step list.
QString stepSummary(const Job& job, Step step, const Service& service);

} // namespace tw
