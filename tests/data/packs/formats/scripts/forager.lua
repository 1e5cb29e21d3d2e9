return repertoire { behaviors = { "wander", "search.random" } }
