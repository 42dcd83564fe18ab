// Headings and labels of the output.
