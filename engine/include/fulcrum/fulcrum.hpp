// The whole engine.
#pragma once

#include <fulcrum/edit.hpp>
#include <fulcrum/material.hpp>
#include <fulcrum/outline.hpp>
#include <fulcrum/query.hpp>
#include <fulcrum/world.hpp>
