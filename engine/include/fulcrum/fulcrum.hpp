// The whole engine.
#pragma once

#include <fulcrum/debug_draw.hpp>
#include <fulcrum/edit.hpp>
#include <fulcrum/material.hpp>
#include <fulcrum/outline.hpp>
#include <fulcrum/query.hpp>
#include <fulcrum/world.hpp>
