local function class(parent)
  local own = setmetatable({}, parent)
  own.__index = own
  return own
end

local Unit = class()
function Unit:new() return setmetatable({ health = 100 }, self) end
function Unit:power() return 1 end
function Unit:hurt(damage)
  self.health = self.health - damage
  if self.health <= 0 then self.health = 100 end
end

local Archer = class(Unit)
function Archer:power() return 2 + self.health % 3 end

local Knight = class(Unit)
function Knight:power() return 5 end
function Knight:hurt(damage) Unit.hurt(self, damage - 1) end

local COUNT, units, total = 100, {}, 0
local kinds = { Unit, Archer, Knight }
for i = 1, COUNT do units[i] = kinds[(i - 1) % 3 + 1]:new() end
for _ = 1, 60000 do
  for i = 2, COUNT do
    local damage = units[i - 1]:power()
    units[i]:hurt(damage)
    total = total + damage
  end
end
print(total)
