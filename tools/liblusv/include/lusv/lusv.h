// All of liblusv. docs/library.md is its manual.
#pragma once

#include <lusv/check.h>
#include <lusv/context.h>
#include <lusv/coverage.h>
#include <lusv/engines.h>
#include <lusv/export.h>
#include <lusv/index.h>
#include <lusv/loaded_model.h>
#include <lusv/modal.h>
#include <lusv/realize.h>
#include <lusv/simulator.h>
#include <lusv/trace.h>
