local function reversed(word)
  local result = ""
  for i = 1, #word do result = word:sub(i, i) .. result end
  return result
end

local vowels, found, length = 0, 0, 0
for round = 0, 149 do
  local words = {}
  for i = 0, 1999 do words[#words + 1] = "item" .. i .. "-" .. round end
  local line = table.concat(words, " ")
  for i = 1, #line do
    local letter = line:sub(i, i)
    if letter == "e" or letter == "i" then vowels = vowels + 1 end
  end
  for word in line:gmatch("[^ ]+") do
    if word:find("99", 1, true) then found = found + 1 end
    length = length + #reversed(word:sub(3, 7):upper())
  end
end
print(vowels .. " " .. found .. " " .. length)
