vim.filetype.add({ extension = { axon = "axon", AXON = "axon" } })
