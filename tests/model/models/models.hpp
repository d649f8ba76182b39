#pragma once

#include "tests/model/checker/checker.hpp"

namespace landfall::model {

// Litmus tests, which check the checker.
Scenario store_buffering();
Scenario message_passing();
Scenario independent_reads();
Scenario two_loads_of_one_place();
Scenario pointer_passing();
Scenario locks_in_opposite_orders();

// The collector.
Scenario queue_with_one_thief();
Scenario queue_with_two_thieves();
Scenario queue_that_wraps_around();
Scenario forwarding();

// Monitors.
Scenario contended_lock();
Scenario three_contenders();
Scenario hash_of_locked_object();
Scenario wait_and_notify();
Scenario notify_against_timeout();

// Safepoints.
Scenario return_from_native();
Scenario polling_thread();
Scenario two_stoppers();

// Classes and code.
Scenario class_initialization();
Scenario class_without_initializer();
Scenario constant_pool_entry();
Scenario quickened_static_field();
Scenario quickened_static_call();
Scenario initializer_that_writes_elsewhere();
Scenario quickened_interface_call();

}  // namespace landfall::model
