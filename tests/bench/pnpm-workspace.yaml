# The peers run without their install scripts.
strictDepBuilds: false
