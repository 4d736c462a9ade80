/* GNU ld script. -lfulcrum_engine links the core, and the formats if the program calls them. */
GROUP(-lfulcrum_core AS_NEEDED(-lfulcrum_formats))
